/* `python -m pcagui`, in this process: Ctrl+C, the exit status, the pipes and the name in the
   taskbar are then the program's own. The build defines PYTHON_DLL and PYTHON_EXE. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#define LONGEST_PATH 32768

static wchar_t runtime[LONGEST_PATH], library[LONGEST_PATH], python[LONGEST_PATH];

static int complain(void) {
    wchar_t *reason = L"";
    FormatMessageW(FORMAT_MESSAGE_ALLOCATE_BUFFER | FORMAT_MESSAGE_FROM_SYSTEM |
                       FORMAT_MESSAGE_IGNORE_INSERTS,
                   NULL, GetLastError(), 0, (wchar_t *)&reason, 0, NULL);
#ifdef WINDOWED
    MessageBoxW(NULL, reason, library, MB_ICONERROR);
#else
    fwprintf(stderr, L"pcagui: %ls: %ls", library, reason);
#endif
    return 1;
}

int wmain(int count, wchar_t **given) {
    GetModuleFileNameW(NULL, runtime, LONGEST_PATH);
    *wcsrchr(runtime, L'\\') = 0; /* From …\bin\pcagui.exe to …\runtime. */
    *wcsrchr(runtime, L'\\') = 0;
    wcscat(runtime, L"\\runtime");
    wcscat(wcscpy(library, runtime), L"\\" PYTHON_DLL);
    wcscat(wcscpy(python, runtime), L"\\" PYTHON_EXE);

    AddDllDirectory(runtime); /* Extension modules expect the C++ runtime beside python.exe. */
    HMODULE module = LoadLibraryExW(library, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!module) return complain();
    int (*run)(int, wchar_t **) = (void *)GetProcAddress(module, "Py_Main");

    wchar_t **arguments = calloc(count + 3, sizeof *arguments);
    arguments[0] = python; /* It becomes sys.executable, which runs the readers' children. */
    arguments[1] = L"-m";
    arguments[2] = L"pcagui";
    memcpy(arguments + 3, given + 1, (count - 1) * sizeof *arguments);
    return run(count + 2, arguments);
}
