"""Trim sizes, structure, large print and fonts, read back from the PDF."""

import re
from pathlib import Path

import pytest
import reportlab
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pdf_reading import filled, marks_on, text_of, texts_of, words_on
from pypdf import PdfReader
from support import ROOT, SEVENTEEN, cli

import sudoku_cp as scp
from sudoku_cp import rules as r
from sudoku_cp.render.book.paper import Paper

TITLES = ["Classic: Gentle", "Classic: Hard", "Killer: Hard", "Jigsaw: Gentle", "Samurai: Gentle"]
TINY = filled(scp.Puzzle.empty(4))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.pdf"


@pytest.fixture(scope="module")
def puzzles():
    def made(difficulty, **order):
        return scp.generate(seed=1, jobs=1, difficulty=difficulty, **order)

    easy = [each.puzzle for each in scp.generate_many(3, seed=1, jobs=1, difficulty="easy")]
    killer, jigsaw = made("hard", rules="killer"), made("easy", rules="jigsaw")
    return [made("hard"), killer, *easy, jigsaw, made("easy", rules="samurai")]


@pytest.fixture(scope="module")
def paperback(puzzles, tmp_path_factory):
    return scp.book(
        puzzles,
        tmp_path_factory.mktemp("paperback") / "book.pdf",
        title="Four Ways",
        author="A & B",
        copyright="© 2026\nAll rights reserved.",
        introduction="Welcome, <b>solver</b>.\r\n\r\n" + "Go on. " * 700,
        chapters=True,
        level_names={"easy": "Gentle"},
        paper="6x9in",
        per_page=2,
        jobs=1,
    )


@pytest.mark.slow
def test_the_page_size_and_the_margins_read_back(paperback):
    pages = PdfReader(paperback.path).pages
    assert len(pages) == paperback.pages
    assert len(pages) % 2 == 0
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(432, 648)}
    for side, left, right in ((pages[::2], 54, 396), (pages[1::2], 36, 378)):
        _, xs, ys, _ = zip(*(mark for page in side for mark in marks_on(page)))
        assert (min(xs), max(xs)) == (pytest.approx(left), pytest.approx(right - 3, abs=3))
        assert 36 < min(ys) < max(ys) < 612


def test_the_contents_and_the_bookmarks_lead_to_right_hand_openings(paperback):
    texts, reader = texts_of(paperback.path), PdfReader(paperback.path)
    lines = re.findall(r"\. (\d+)(.+)", reader.pages[2].extract_text())
    listed = {name: int(page) for page, name in lines}
    assert list(listed) == ["Introduction", *TITLES, "Answers"]
    marked = {each.title: reader.get_destination_page_number(each) + 1 for each in reader.outline}
    assert marked == {"Contents": 3, **listed}
    for name, page in listed.items():
        assert page % 2
        assert texts[page - 1].startswith(name.removesuffix("s"))
        assert words_on(reader.pages[page - 1])[-1].text == str(page)


def test_each_puzzle_is_in_its_chapter_and_points_to_its_answer(paperback):
    texts, found = texts_of(paperback.path), {}
    for text in texts:
        for number, page in re.findall(r"Puzzle (\d+) .*?Answer on page (\d+)", text):
            assert f"Answer {number} " in texts[int(page) - 1]
            assert "Four Ways" in text
            [found[int(number)]] = (title for title in TITLES if title in text)
    assert [found[number] for number in sorted(found)] == [TITLES[0]] * 2 + TITLES
    assert (paperback.numbers, paperback.warnings) == ((4, 5, 1, 2, 3, 6, 7), ())


def test_a_chapter_opens_with_its_own_rules_and_an_example(paperback):
    openings = [text for text in texts_of(paperback.path) if "A worked example" in text]
    assert [text.startswith(title) for text, title in zip(openings, TITLES)] == [True] * 5
    assert ["dashed cage" in text for text in openings] == [False, False, True, False, False]
    assert all(re.search(r"So (r\dc\d is|remove) \d", text) for text in openings)


def test_the_users_own_words_are_printed_as_typed(paperback):
    texts, reader = texts_of(paperback.path), PdfReader(paperback.path)
    assert (reader.metadata.author, texts[0][-5:]) == ("A & B", "A & B")
    assert texts[1] == "© 2026 All rights reserved."
    assert texts[4].startswith("Introduction Welcome, <b>solver</b>. Go on.")
    assert " ".join(texts).count("Go") == 700
    fonts = [font for page in reader.pages for font in page["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_a_kind_that_cannot_be_generated_shows_how_its_first_puzzle_begins(path):
    scp.book(scp.read(ROOT / "examples/mixed.json"), path, chapters=True)
    assert re.search("Mixed rules.*How puzzle 1 begins.*Look at the sandwich sum", text_of(path))


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("Legal", (612, 1008)),
        ("a5", (419.5, 595.3)),
        ("148x210mm", (419.5, 595.3)),
        ("14,8 × 21 cm", (419.5, 595.3)),
        ("148x210", (419.5, 595.3)),
        ("6x9", (432, 648)),
        ('8.25" X 6"', (594, 432)),
    ],
)
def test_paper_as_people_write_it(path, paper, size):
    scp.book(TINY, path, paper=paper)
    assert PdfReader(path).pages[2].mediabox[2:] == pytest.approx(size, abs=0.05)


def test_the_gutter_is_always_more_than_printers_ask():
    asked = {24: 0.375, 150: 0.375, 151: 0.5, 300: 0.5, 301: 0.625, 501: 0.75, 701: 0.875}
    paper = Paper.of("6x9in", None)
    assert {pages: paper.margins(pages).inner / 72 - 0.375 for pages in asked} == asked


@pytest.mark.slow
def test_a_thick_book_gets_its_wider_gutter(path):
    made = scp.book([TINY] * 75, path, paper="6x9in", per_page=1, answers_per_page=1, jobs=1)
    assert made.pages == 152
    assert min(mark.x for mark in marks_on(PdfReader(path).pages[2])) == 0.875 * 72


def test_margins_can_be_set_and_narrow_ones_are_reported(path):
    done = cli("book", SEVENTEEN, "-o", path, "--margins", "Inner=0.3in, outer=25.4mm")
    lefts = [min(mark.x for mark in marks_on(page)) for page in PdfReader(path).pages[1:3]]
    assert lefts == pytest.approx([72, 21.6])
    assert "the inner margin is below 0.375in" in done.stderr
    assert "outer" not in done.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"paper": "6x9mm"}, "from 4in to 40in"),
        ({"paper": "6x9furlong"}, "such as 6x9in"),
        ({"margins": 12}, "with its unit"),
        ({"margins": "4in"}, "leave less than"),
        ({"margins": {"left": "1in"}}, "inner, outer, top or bottom, not 'left'"),
        ({"level_names": {"simple": "A"}}, "not 'simple'"),
        ({"answers_per_page": 5}, "answers, not 5"),
        ({"font": ROOT / "README.md"}, "not a TrueType font"),
        ({"author": "שלום"}, "right to left"),
        ({"introduction": "数独"}, "the introduction holds '数', '独'.*--font"),
    ],
)
def test_bad_choices_are_named(path, options, words):
    with pytest.raises(scp.UsageError, match=words):
        scp.book(TINY, path, **options)
    assert not path.exists()


def test_large_print_keeps_its_least_sizes(puzzles, path):
    classic, killer, *_, samurai = puzzles
    for chosen, least in (([classic, samurai], 16), ([killer], 12)):
        scp.book(chosen, path, large_print=True, paper="letter", author="A", jobs=1)
        words = [word for page in PdfReader(path).pages for word in words_on(page)]
        assert min(word.size for word in words) >= least
        assert min(word.size for word in words if not word.text.isdigit()) >= 16
    with pytest.raises(scp.UsageError, match=r"puzzle 2 is too large .* 6\.6in wide"):
        scp.book([classic, samurai], path, large_print=True, paper="6x9in", jobs=1)


def test_a_samurai_gets_a_page_of_its_own(puzzles, path):
    scp.book([*puzzles[2:4], puzzles[-1], puzzles[4]], path, answers_per_page=2, jobs=1)
    pages = [re.findall(r"(?:Puzzle|Answer) (\d)\b", text) for text in texts_of(path)[2:]]
    assert pages == [["1", "2"], ["3"], ["4"], ["1", "2"], ["3", "4"]]


@pytest.mark.slow
def test_six_killers_still_share_a_letter_page(puzzles, path):
    assert scp.book([puzzles[1]] * 6, path, paper="letter", per_page=6, jobs=1).pages == 4


def test_every_unnamed_rule_is_printed_with_its_puzzle(path):
    grid = filled(scp.Puzzle.empty(9))
    sums = [
        r.Sum([(y + 1, x + 1), (9 - y, x + 2)], [grid.rows[y][x] + grid.rows[8 - y][x + 1]])
        for y in range(9)
        for x in range(8)
    ]
    scp.book(grid.with_rules(*sums), path, paper="a5")
    text = " ".join(texts_of(path)[2:])
    assert "more of this kind" not in text
    assert [rule for rule in sums if rule.caption(grid.board).sentence not in text] == []


PAIRS = [(a, b) for a in range(1, 5) for b in range(1, 5)]
ANYTHING = {"arcs": [(0, digit, 0) for digit in range(1, 5)], "start": [0], "accepting": [0]}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (
            r.Relation("r1c1 r3c3 r1c4", PAIRS),
            "3-4, 4-1, 4-2, 4-3 or 4-4. Its cells, in order: r1c1 r3c3 r1c4.",
        ),
        (r.AnyOf([r.Sum("r1c1", [n]) for n in range(1, 9)]), "(r1c1 is 7) or (r1c1 is 8)"),
        (r.Not(r.Killer("r1c1 r2c2 r1c2", 30)), "on r1c1, r2c2 and r1c2"),
        (r.Automaton("r1c1 r1c2", **ANYTHING, sentence="Any two."), "Any two."),
    ],
)
def test_a_rule_is_told_in_full(path, rule, words):
    scp.book(TINY.with_rules(rule), path)
    assert words in text_of(path)


def test_a_rule_that_cannot_be_put_in_words_is_refused(path):
    rule = r.AllOf([r.Automaton("r1c1 r1c2", **ANYTHING)], name="both")
    with pytest.raises(scp.UsageError, match=r"puzzle 1: .* at r1c1 asks; give it a `sentence`"):
        scp.book(TINY.with_rules(rule), path)


def font_of(letters, path):
    """Each letter is a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((400, 700)), pen.lineTo((800, 0)), pen.closePath()
    names, font = [".notdef", *(f"u{ord(each):X}" for each in letters)], FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap(dict(zip(map(ord, letters), names[1:])))
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.save(path)
    return path


def test_a_supplied_font_prints_other_scripts_and_ours_fills_its_gaps(path):
    font, notice = font_of("数独", path.with_name("font.ttf")), path.with_name("notice.txt")
    notice.write_text("数独 © Ωμέγα\r\n", encoding="utf-8-sig")
    flags = "--font", font, "--copyright", notice, "--level-names", "easy=独, too,hard=Tough"
    puzzle = TINY.with_rules(r.AllOf([], name="数", sentence="独", label="独"))
    path.with_suffix(".json").write_text(scp.convert(puzzle, "json"), encoding="utf-8")
    done = cli("book", path.with_suffix(".json"), "-o", path, "--title", "数独", *flags)
    assert done.returncode == 0, done.stderr
    texts = texts_of(path)
    assert texts[:2] == ["数独 One puzzle with its answer 1 独, too", "数独 © Ωμέγα"]
    assert "数: 独" in " ".join(texts)
    fonts = PdfReader(path).pages[0]["/Resources"]["/Font"].values()
    assert any(font["/BaseFont"].endswith("Triangles") for font in fonts)


def test_a_bold_font_sets_the_headings(path):
    scp.book(TINY, path, bold_font=Path(reportlab.__file__).parent / "fonts/VeraBd.ttf")
    fonts = {}
    PdfReader(path).pages[0].extract_text(
        visitor_text=lambda text, _, __, font, ___: fonts.setdefault(text.strip(), font)
    )
    assert "Vera" in fonts["Sudoku"]["/BaseFont"]
    assert "Fira" in fonts["1 easy"]["/BaseFont"]


def test_the_users_text_is_never_replaced(path):
    path.write_text("Welcome")
    assert cli("book", SEVENTEEN, "--introduction", path, "-o", path).returncode == 2
    assert path.read_text() == "Welcome"
