import io

import pytest

from pcagui.files.reading.formats.text_file import TextFile

ROWS = "1,5;20\r\n3,25;1\r\n4;8,5\r\n" * 10


def text_of(data, encoding=None):
    return TextFile(lambda: io.BytesIO(data), len(data), encoding)


def note_on(data, encoding=None):
    text = text_of(data, encoding)
    list(text.chunks(64))
    return text.encoding_note()


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("Größe;Höhe", "cp1252"),
        ("pH;Densité", "cp1252"),
        ("Año;Tamaño", "cp1252"),
        ("Vol cm³;Size (Å)", "cp1252"),
        ("Pb µg/l;T °C", "cp1252"),
        ("Długość;Białko", "cp1250"),
        ("Šířka;Výška", "cp1250"),
        ("масса;рост", "cp1251"),
        ("масса;рост", "koi8-r"),
        ("Μήκος;Βάρος", "cp1253"),
        ("Ağırlık;Sıcaklık", "cp1254"),
        ("身高;体重", "gbk"),
        ("温度(°C);面积(m²)", "gb18030"),
        ("年齡;體重", "cp950"),
        ("長さ;気温", "cp932"),
        ("몸무게;나이", "cp949"),
        ("T °C;cm³", "utf-8"),
        ("T °C;cm³", "utf-8-sig"),
        ("Größe;体重", "utf-16-le"),
        ("Größe;体重", "utf-16-be"),
        ("x;y", "utf-16-be"),
    ],
)
def test_a_header_alone_tells_the_encoding(read, header, encoding):
    assert read(f"{header}\r\n{ROWS}".encode(encoding)).feature_names == header.split(";")


def test_labels_count_far_below_a_header_of_units(read):
    rows = "a;1,5;2\n" * 30_000 + "Łódź;3;4\nWrocław;5;1\n"
    table = read(f"town;T °C;y\n{rows}".encode("cp1250"))
    assert table.labels["town"][-2:] == ["Łódź", "Wrocław"]


def test_french_is_not_taken_for_czech(read):
    places = ["Allemagne", "Grèce", "Suède", "Slovénie", "Espagne", "Norvège", "Monténégro"]
    rows = "".join(f"{place};{len(place)},5;{row % 3},5\n" for row, place in enumerate(places))
    assert read(f"Pays;Naissances;Région\n{rows}".encode("cp1252")).labels["Pays"] == places


def test_an_accent_counts_at_the_end_of_a_long_line():
    line = "".join(f"gene{number}," for number in range(30_000)) + "Größe\n"
    assert b"".join(text_of(line.encode()).chunks()).decode() == line


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("size", range(30, 36))
def test_a_character_cut_in_two_does_not_mislead(encoding, size):
    table = "地区,身高,体重\n" + "黑龙江,1,2\n内蒙古,3,4\n" * 5
    assert b"".join(text_of(table.encode(encoding)).chunks(size)).decode() == table


def test_the_note_shows_a_word_as_it_was_read():
    data = f"pH;Mittlere Größe;Höhe\n{ROWS}".encode("cp1252")
    assert str(note_on(data)) == (
        "The text was read as cp1252, which gives “Größe”. [Choose another encoding: --encoding …]"
    )
    assert note_on(data, "cp1251").text == "The text was read as cp1251, which gives “GrцЯe”."


def test_the_note_finds_a_late_word():
    assert "“Müller”" in note_on(f"x;y\n{ROWS}Müller;2\n".encode("cp1252")).text


@pytest.mark.parametrize(
    ("data", "encoding"),
    [("Größe\n".encode(), None), ("Größe\n".encode(), "U8"), (b"x\n", None), (b"x\n", "cp1250")],
)
def test_unicode_and_ascii_get_no_note(data, encoding):
    assert note_on(data, encoding) is None
