"""Prepares a zipped workbook for calamine, which reads some cells as blanks and every row always.

openpyxl can tell a formula from a blank, but only in `.xlsx`, and by a second, slower reading.
"""

import io
import re
import zipfile

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault

UNCOMPUTED = "#UNCOMPUTED!"
"""Stands for a formula that has no value, as programs other than spreadsheets write them."""
_TEXT = UNCOMPUTED.encode()


def _excel_sheet(xml: bytes, most_rows: int | None, never_calculated: bool) -> bytes:
    """A sheet's XML, cut after `most_rows`, with `UNCOMPUTED` for each formula with no value."""
    if most_rows and len(rows := xml.split(b"</row>", most_rows)) > most_rows:
        xml = b"</row>".join([*rows[:-1], b"</sheetData></worksheet>"])
    if b"</f>" not in xml:
        return xml
    # XlsxWriter, and so pandas, gives every formula the value 0 and asks for a recalculation.
    if never_calculated and not re.search(rb"</f>\s*<v>(?!0?<)", xml):
        xml = re.sub(rb"</f>\s*<v>0</v>", b"</f>", xml)
    if not re.search(rb"</f>\s*(?:<v ?/>|<v></v>|</c>)", xml):
        return xml

    def marked(cell: re.Match[bytes]) -> bytes:
        if b't="str"' in cell[1] and cell[2]:  # Its value is the empty text.
            return cell[0]
        return b'<c%b t="str"><v>%b</v></c>' % (re.sub(rb' t="\w+"', b"", cell[1]), _TEXT)

    formula = rb"<f[^>/]*+(?:/>|>[^<]*+</f>)"
    return re.sub(rb"<c((?: [^>]*+)?)>\s*%b\s*(<v ?/>|<v></v>)?\s*</c>" % formula, marked, xml)


def _open_document(xml: bytes) -> bytes:
    # An error's text is only in its paragraph, which an empty value would hide.
    """An `.ods` file's XML, with its errors showing and its formulas with no value marked."""
    xml = re.sub(rb' office:string-value=""(?=[^>]* calcext:value-type="error")', b"", xml)
    return re.sub(
        rb"<table:table-cell(?=[^>]* table:formula=)(?![^>]*value-type=)(?=[^>]*(?:/>|></table:))",
        rb'\g<0> office:value-type="string" office:string-value="%b"' % _TEXT,
        xml,
    )


def prepared(data: bytes, most_rows: int | None) -> bytes:
    """The workbook with its sheets rewritten. One that is not a zip archive stays as it is."""
    if not data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Fault("file_size", limit=limits.UNPACKED_BYTES // 2**20)
        names = archive.namelist()
        copy = io.BytesIO()
        settings = archive.read("xl/workbook.xml") if "xl/workbook.xml" in names else b""
        stale = bool(re.search(rb'fullCalcOnLoad="(1|true)"', settings))
        with zipfile.ZipFile(copy, "w") as unpacked:
            for name in names:
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                    part = _excel_sheet(archive.read(name), most_rows, stale)
                elif name == "content.xml":
                    part = _open_document(archive.read(name))
                else:
                    part = archive.read(name)
                unpacked.writestr(name, part)
    return copy.getvalue()
