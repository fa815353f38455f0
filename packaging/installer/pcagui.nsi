; The build defines VERSION, BUNDLE (the folder to install), REMOVALS, KILOBYTES, PYTHON_DLL and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS all
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\pcagui"
!define CLASSES "Software\Classes"
!define FILE_TYPE "pcagui.Project"
!define WINDOW "$INSTDIR\bin\pcagui-window.exe"
!define PYTHON "$INSTDIR\runtime\python.exe"

Name "pcagui"
BrandingText "pcagui ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\pcagui"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!define MUI_ICON "${BUNDLE}/pcagui.ico"
!define MUI_UNICON "${BUNDLE}/pcagui.ico"
!define MUI_PAGE_HEADER_TEXT "$(LicencesTitle)"
!define MUI_PAGE_HEADER_SUBTEXT "$(LicencesSubtitle)"
!define MUI_LICENSEPAGE_TEXT_TOP " "
!define MUI_LICENSEPAGE_TEXT_BOTTOM "$(LicencesLater)"
!define MUI_LICENSEPAGE_BUTTON "$(^NextBtn)"
!insertmacro MUI_PAGE_LICENSE "${BUNDLE}/Licences.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses between these. The first is for all the others.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString LicencesTitle ${LANG_ENGLISH} "Licences"
LangString LicencesTitle ${LANG_SIMPCHINESE} "许可证"
LangString LicencesSubtitle ${LANG_ENGLISH} "pcagui comes with this software and data."
LangString LicencesSubtitle ${LANG_SIMPCHINESE} "pcagui 附带以下软件和数据。"
LangString LicencesLater ${LANG_ENGLISH} "You can read these again in Help > About pcagui."
LangString LicencesLater ${LANG_SIMPCHINESE} "安装后，可在“帮助 > 关于 pcagui”中再次查看。"
LangString TooOld ${LANG_ENGLISH} "pcagui needs Windows 10 (version 1809) or later."
LangString TooOld ${LANG_SIMPCHINESE} "pcagui 需要 Windows 10（1809 版）或更高版本。"
LangString StillOpen ${LANG_ENGLISH} "pcagui is running. Save your work, close it, and try again."
LangString StillOpen ${LANG_SIMPCHINESE} "pcagui 正在运行。请保存工作并将其关闭，然后重试。"
LangString Preparing ${LANG_ENGLISH} "Preparing the first start…"
LangString Preparing ${LANG_SIMPCHINESE} "正在为首次启动做准备…"
LangString Project ${LANG_ENGLISH} "pcagui project"
LangString Project ${LANG_SIMPCHINESE} "pcagui 项目"
LangString Purpose ${LANG_ENGLISH} "See and understand principal component analysis"
LangString Purpose ${LANG_SIMPCHINESE} "直观地理解主成分分析"

; A library that is in use cannot be opened for writing.
!macro WaitUntilClosed FOLDER
  ${DoWhile} ${FileExists} "${FOLDER}\runtime\${PYTHON_DLL}"
    ClearErrors
    FileOpen $0 "${FOLDER}\runtime\${PYTHON_DLL}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro ChangePath ACTION
  nsExec::Exec '"${PYTHON}" "$INSTDIR\runtime\user_path.py" ${ACTION} "$INSTDIR\bin"'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

; Files of two versions must not mix.
Function RemoveEarlierVersion
  ReadRegStr $1 HKCU "${UNINSTALL_KEY}" "InstallLocation"
  ${If} $1 != ""
  ${AndIf} ${FileExists} "$1\Uninstall.exe"
    !insertmacro WaitUntilClosed $1
    ExecWait '"$1\Uninstall.exe" /S _?=$1'
    Delete "$1\Uninstall.exe"
    RMDir $1
  ${EndIf}
FunctionEnd

Section
  Call RemoveEarlierVersion
  SetOutPath $INSTDIR
  File /r "${BUNDLE}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "pcagui"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\pcagui.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1

  WriteRegStr HKCU "${CLASSES}\.pcagui" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(Project)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\pcagui.ico"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
  !insertmacro AnnounceFileTypes
  !insertmacro ChangePath add

  ; Python compiles each module when it is first imported.
  DetailPrint "$(Preparing)"
  nsExec::Exec '"${PYTHON}" -c "import pcagui.cli.fit, pcagui.gui.application"'
  Pop $0

  ; The shortcut starts here, so a file dialog does not offer the program's own folder.
  StrCpy $OUTDIR $DOCUMENTS
  CreateShortcut "$SMPROGRAMS\pcagui.lnk" "${WINDOW}" "" "" "" "" "" "$(Purpose)"
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed $INSTDIR
  !insertmacro ChangePath remove
  Delete "$SMPROGRAMS\pcagui.lnk"
  ReadRegStr $0 HKCU "${CLASSES}\.pcagui" ""
  ${If} $0 == "${FILE_TYPE}"
    DeleteRegValue HKCU "${CLASSES}\.pcagui" ""
    DeleteRegKey /ifempty HKCU "${CLASSES}\.pcagui"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro AnnounceFileTypes

  ; Each file by name, and a folder only if it is then empty.
  !include /CHARSET=UTF8 "${REMOVALS}"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir $INSTDIR
SectionEnd
