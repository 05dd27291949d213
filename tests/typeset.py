"""Invented adventures as PDFs, set by two different libraries, for the tests and the benchmarks."""

import io
from multiprocessing.pool import ThreadPool
from unittest.mock import patch

from fpdf import FPDF
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import (
    BaseDocTemplate,
    Frame,
    FrameBreak,
    PageTemplate,
    Paragraph,
    Table,
)

HEADER = ["M", "WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel", "W"]
PROSE = (
    "The mill wheel has stood still since the thaw, and 3 carts wait in the yard. Anyone who asks"
    " why must pass an Average (+20) Gossip Test, or be told that it is none of their business."
)
_BODY = ParagraphStyle(
    "body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=4, alignment=4
)
_TITLE = ParagraphStyle("title", _BODY, fontName="Times-Bold", alignment=1, spaceBefore=6)
_HEADING = ParagraphStyle("heading", _BODY, fontSize=15, leading=18, spaceBefore=8)
COLUMN_BREAK = FrameBreak()


def values(seed):
    """A row of characteristics that no other seed gives."""
    return [4, *(20 + (seed * step) % 41 for step in range(1, 11)), 10 + seed % 9]


def prose(paragraphs=1):
    return [Paragraph(PROSE, _BODY) for _ in range(paragraphs)]


def heading(text):
    return [Paragraph(text, _HEADING)]


def block(title, seed, *lists, width=20):
    """A stat block, as its title, its grid and a paragraph for each list."""
    style = [("FONTSIZE", (0, 0), (-1, -1), 8), ("ALIGN", (0, 0), (-1, -1), "CENTER")]
    grid = Table([HEADER, values(seed)], colWidths=width, style=style)
    return [Paragraph(title, _TITLE), grid, *(Paragraph(each, _BODY) for each in lists)]


def table(rows, widths, *, align="TOP", repeat_header=False):
    cells = [[Paragraph(cell, _BODY) for cell in row] for row in rows]
    style = [("VALIGN", (0, 0), (-1, -1), align)]
    return [Table(cells, colWidths=widths, style=style, repeatRows=repeat_header)]


def book(*parts, columns=2, gutter=12, box_below=0, **options):
    """A book with running heads, a side tab and page numbers, and perhaps a full-width box."""

    def margins(canvas, _):
        canvas.setFont("Helvetica", 9)
        canvas.drawCentredString(A4[0] / 2, 810, "THE IDLE MILL")
        canvas.drawCentredString(A4[0] / 2, 25, str(canvas.getPageNumber() + 40))
        canvas.rotate(90)
        canvas.drawString(400, -20, "Chapter Two: Weapon +9")
        canvas.rotate(-90)

    width = 510 / columns
    sides = {"leftPadding": gutter / 2, "rightPadding": gutter / 2}
    frames = [
        Frame(42 + n * width, 45 + box_below, width, 745 - box_below, **sides)
        for n in range(columns)
    ]
    frames += [Frame(42, 45, 510, box_below - 10)] if box_below else []
    out = io.BytesIO()
    template = PageTemplate(frames=frames, onPage=margins)
    document = BaseDocTemplate(out, pagesize=A4, pageTemplates=[template], **options)
    document.build([flowable for part in parts for flowable in part])
    return out.getvalue()


def cards(*blocks, turned=False, title_spacing=0):
    """Cards two abreast, drawn last word first. A block is a title, a seed and a list."""
    pdf = FPDF(unit="pt", format=(700, 700))
    pdf.add_page()
    pdf.set_font("Helvetica", size=9)
    words = []
    for index, (title, seed, listed) in enumerate(blocks):
        x, y = 40 + index % 2 * 264, 60 + index // 2 * 120
        words += [(x, y, title), (x, y + 50, listed)]
        for column, (name, value) in enumerate(zip(HEADER, values(seed), strict=True)):
            words += [(x + column * 21, y + 18, name), (x + column * 21, y + 32, str(value))]
    with pdf.rotation(90 * turned, 350, 350):
        for x, y, text in reversed(words):
            pdf.set_char_spacing(title_spacing if text in (b[0] for b in blocks) else 0)
            pdf.text(x, y, text)
    return bytes(pdf.output())


def long_book(pages):
    """About that many full pages, with two stat blocks on each."""
    lists = (
        "<b>Skills:</b> Athletics 41, Dodge 38, Intimidate 45, Melee (Basic) 52, Perception 40",
        "<b>Traits:</b> Armour 1, Prejudice (Millers), Weapon (Flail) +7",
        "<b>Trappings:</b> Dagger, Leather Jack, a sack",
    )
    return book(*(prose(12) + block(f"REAPER {n} (3)", n, *lists) for n in range(pages * 2)))


def read_in_this_process():
    """Read PDFs on a thread, which saves starting a process for each and lets a fuzzer see in."""
    return patch("multiprocessing.context.SpawnContext.Pool", lambda *_: ThreadPool(1))
