"""Workbooks of each format, written by hand so that a test can put a cell anywhere."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape

import openpyxl

CELLS = {(0, 0): "Name", (0, 1): "Zone", (1, 0): "Zoë", (1, 1): 3, (2, 0): "Iñigo", (2, 1): 1}


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def unzipped(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx(cells=CELLS):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for (row, column), value in cells.items():
        book.active.cell(row + 1, column + 1, value)
    book.save(content)
    return content.getvalue()


def xlsb(cells=CELLS):
    def record(kind, data=b""):
        return (
            (bytes([kind]) if kind < 128 else kind.to_bytes(2, "little"))
            + bytes([len(data)])
            + data
        )

    def text(words):
        return struct.pack("<I", len(words)) + words.encode("utf-16-le")

    rows, columns = zip(*cells, strict=True)
    size = struct.pack("<4I", min(rows), max(rows), min(columns), max(columns))
    sheet, strings = record(0x181) + record(0x194, size) + record(0x191), []
    for (row, column), value in sorted(cells.items()):
        sheet += record(0, struct.pack("<I13x", row))
        if isinstance(value, str):
            sheet += record(7, struct.pack("<3I", column, 0, len(strings)))
            strings.append(record(0x13, b"\0" + text(value)))
        else:
            sheet += record(5, struct.pack("<2Id", column, 0, value))
    listed = record(0x19C, struct.pack("<2I", 0, 1) + text("r1") + text("Class"))
    count = record(0x19F, struct.pack("<2I", len(strings), len(strings)))
    link = '<Relationship Id="r1" Target="worksheets/sheet1.bin"/>'
    return zipped(
        {
            "xl/_rels/workbook.bin.rels": f"<Relationships>{link}</Relationships>",
            "xl/workbook.bin": listed + record(0x190) + record(0x184),
            "xl/sharedStrings.bin": count + b"".join(strings) + record(0x1A0),
            "xl/worksheets/sheet1.bin": sheet + record(0x192),
        }
    )


def ods(cells=CELLS, more=""):
    """`more` is XML for further rows."""
    rows, last_row = [], -1
    for row in sorted({row for row, _ in cells}):
        if gap := row - last_row - 1:
            rows.append(ods_row("<table:table-cell/>", gap))
        parts, last = [], -1
        for column in sorted(column for at, column in cells if at == row):
            if gap := column - last - 1:
                parts.append(f'<table:table-cell table:number-columns-repeated="{gap}"/>')
            parts.append(ods_cell(cells[row, column]))
            last = column
        rows.append(ods_row("".join(parts)))
        last_row = row
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Class">{"".join(rows)}{more}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods_cell(value, times=1):
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return (
        f'<table:table-cell table:number-columns-repeated="{times}" office:value-type={kind}>'
        f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
    )


def xls(cells=CELLS):
    """Excel 97's records, as the one stream of a compound file."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def begin(part):
        return record(0x809, struct.pack("<HHHHII", 0x600, part, 0, 0, 0, 0))

    def book(sheet_at):
        return begin(5) + record(0x85, struct.pack("<IHBB", sheet_at, 0, 5, 0) + b"Class") + end

    end, body = record(0x0A), b""
    for (row, column), value in cells.items():
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, str):
            text = struct.pack("<HB", len(value), 1) + value.encode("utf-16-le")
            body += record(0x204, place + text)
        else:
            body += record(0x203, place + struct.pack("<d", value))
    return _compound((book(len(book(0))) + begin(0x10) + body + end).ljust(4096, b"\0"))


def _compound(stream):
    """Sector 0 is the table of sectors, 1 is the directory, and the eight of the stream follow."""
    last, free = -2, -1

    def entry(name, kind, child, start, size):
        title = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", title, len(title), kind, 1, -1, -1, child, start, size)

    head = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10i", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, last, 0, last, 0, 0
    )
    table = struct.pack("<128i", -3, last, *range(3, 10), last, *[free] * 118)
    folder = entry("Root Entry", 5, 1, last, 0) + entry("Workbook", 2, free, 2, len(stream))
    return head.ljust(512, b"\xff") + table + folder.ljust(512, b"\0") + stream


def small_xls(looped=False):
    """A workbook of under 4,096 bytes lies in a chain of short sectors, within the root's own."""
    raw = bytearray(xls())
    struct.pack_into("<2i", raw, 60, 10, 1)  # the chain is in sector 10
    struct.pack_into("<i", raw, 512 + 4 * 10, -2)
    struct.pack_into("<iQ", raw, 1024 + 116, 2, 4096)
    struct.pack_into("<iQ", raw, 1152 + 116, 0, 512)
    return bytes(raw) + struct.pack("<128i", *range(1, 8), 0 if looped else -2, *[-1] * 120)


WRITERS = {".xlsx": xlsx, ".xlsb": xlsb, ".xls": xls, ".ods": ods}
