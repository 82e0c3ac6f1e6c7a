"""Books, read back from the PDF."""

import re
from dataclasses import replace
from unicodedata import normalize

import pytest
from pdf_reading import filled, text_of, words_on
from pypdf import PdfReader
from support import CLASHING, ROOT, SEVENTEEN, TWO_SOLUTIONS, cli

import sudoku_cp as scp
from sudoku_cp.core.drawings import Label
from sudoku_cp.core.notes import Notes


@pytest.fixture(scope="module")
def puzzles():
    return [made.puzzle for made in scp.generate_many(13, seed=1, jobs=1)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.pdf"


def grids_in(path, noun):
    """For each heading such as "Puzzle 3": its level, and the digits found by their places."""
    grids = {}
    for page in PdfReader(path).pages:
        words = words_on(page)[:-3]
        starts = [at for at, word in enumerate(words) if re.fullmatch(rf"{noun} \d+", word[0])]
        for start, end in zip(starts, [*starts[1:], None]):
            heading, *rest = words[start:end]
            digits = [word for word in rest if word[0].isdigit()]
            level = "".join(word[0] for word in rest if not word[0].isdigit())
            grids[heading[0]] = level.lower(), line_from(digits)
    return grids


def line_from(digits):
    """Needs a digit in the first and the last row and column."""

    def ranks(places):
        return [round(8 * (at - min(places)) / (max(places) - min(places))) for at in places]

    texts, xs, ys, _ = zip(*digits)
    cells = dict(zip(zip(ranks([-y for y in ys]), ranks(xs)), texts))
    return "".join(cells.get(divmod(at, 9), ".") for at in range(81))


@pytest.mark.parametrize(("per_page", "pages"), [(1, 17), (2, 11), (4, 8), (6, 7)])
@pytest.mark.slow_except("4-8")
def test_digits_levels_and_answers_read_back(puzzles, path, per_page, pages):
    framed = [with_corners(puzzle) for puzzle in puzzles]
    made = scp.book(framed, path, per_page=per_page, jobs=1)
    levels = tuple(scp.rate(puzzle).level for puzzle in framed)
    assert (made.path, made.pages, made.levels) == (path, pages, levels)
    assert len(PdfReader(path).pages) == pages
    assert grids_in(path, "Puzzle") == {
        f"Puzzle {number}": (level, puzzle.to_line())
        for number, (puzzle, level) in enumerate(zip(framed, levels), 1)
    }
    assert grids_in(path, "Answer") == {
        f"Answer {number}": ("", scp.solve(puzzle).solution.to_line())
        for number, puzzle in enumerate(framed, 1)
    }


def with_corners(puzzle):
    digits = scp.solve(puzzle).solution.digits
    return puzzle.with_given(1, 1, digits[0]).with_given(9, 9, digits[80])


def test_pages_are_numbered_and_leave_room_at_the_spine(puzzles, path):
    scp.book(puzzles, path, paper="letter", jobs=1)
    for number, page in enumerate(PdfReader(path).pages[1:], 2):
        words = words_on(page)
        assert (page.mediabox.width, page.mediabox.height) == (612, 792)
        assert words[-1][0] == str(number)
        left_margin = min(x for _, x, _, _ in words) / 72 * 25.4
        assert round(left_margin) == (24 if number % 2 else 16)


@pytest.mark.parametrize(
    "title",
    ["Łamigłówki, příliš ğış, știință", normalize("NFD", "Trò chơi Việt"), "Ωμέγα и Судоку"],
)
def test_titles_keep_their_accents_in_embedded_fonts(path, title):
    scp.book(SEVENTEEN, path, title=title)
    reader, composed = PdfReader(path), normalize("NFC", title)
    assert reader.metadata.title == composed
    assert composed in " ".join(reader.pages[0].extract_text().split())
    fonts = [font for page in reader.pages for font in page["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_a_title_that_the_font_lacks_is_refused(path):
    with pytest.raises(scp.UsageError, match="the title holds '数', '独'"):
        scp.book(SEVENTEEN, path, title="数独")
    with pytest.raises(scp.UsageError, match="the title of puzzle 1 holds '数'"):
        scp.book(replace(scp.parse(SEVENTEEN), title="数"), path)
    assert not path.exists()


def test_long_titles_stay_on_the_page(path):
    scp.book(replace(scp.parse(SEVENTEEN), title="long " * 99), path, title="W" * 300)
    for page in PdfReader(path).pages:
        assert min(x for _, x, _, _ in words_on(page)) > 40


def test_variant_rules_are_explained_and_named(path):
    scp.book(scp.read(ROOT / "examples/mixed.json"), path, timeout=60)
    _, rules, puzzle, _ = (page.extract_text() for page in PdfReader(path).pages)
    assert "Digits rise from the bulb." in rules
    assert "Thermometers" in puzzle
    assert "A little of everything" in puzzle


@pytest.mark.parametrize("options", [{"per_page": 3}, {"paper": "a9"}, {"puzzles": []}])
def test_bad_options_are_refused(path, options):
    with pytest.raises(scp.UsageError):
        scp.book(**{"puzzles": SEVENTEEN, "path": path, **options})


@pytest.mark.parametrize(
    ("second", "code", "words"),
    [
        (TWO_SOLUTIONS, 1, "puzzle 2 (<stdin>:2) has more than one solution"),
        (CLASHING, 1, "puzzle 2 (<stdin>:2) has no solution"),
        (SEVENTEEN[1:], 2, "<stdin>:2"),
    ],
)
def test_an_unsound_puzzle_is_named_and_the_old_file_kept(path, second, code, words):
    path.write_text("old")
    done = cli("book", "-o", path, stdin=f"{SEVENTEEN}\n{second}\n")
    assert (done.returncode, path.read_text()) == (code, "old")
    assert words in done.stderr
    assert list(path.parent.iterdir()) == [path]


def test_an_unproved_puzzle_is_not_printed(path):
    done = cli("book", ROOT / "examples/killer.json", "--timeout", 0, "-o", path)
    assert done.returncode == 3
    assert not path.exists()


def test_an_input_is_never_replaced(path):
    path.write_text(SEVENTEEN)
    assert cli("book", path, "-o", path).returncode == 2
    assert path.read_text() == SEVENTEEN


def test_generate_pipes_into_book(path):
    made = cli("generate", "-n", 5, "--seed", 1, "--difficulty", "easy")
    assert cli("book", "-o", path, "--per-page", 6, stdin=made.stdout).returncode == 0
    assert [level for level, _ in grids_in(path, "Puzzle").values()] == ["easy"] * 5


def test_a_rule_whose_meaning_varies_names_the_puzzles_that_differ(path):
    puzzles = []
    for size in (4, 6, 6):
        solution = scp.solve(scp.Puzzle.empty(size).with_rules(scp.rules.Whisper("r1c1 r1c2")))
        puzzles.append(solution.puzzle.with_givens(solution.solution.digits))
    scp.book(puzzles, path, jobs=1)
    text = " ".join(PdfReader(path).pages[1].extract_text().split())
    assert "at least 3. But in puzzle 1: Neighbours on the line differ by at least 2." in text


def test_a_samurai_is_printed_whole_and_explained(path):
    scp.book(filled(scp.Puzzle.empty("samurai")), path)
    _, rules, puzzle, answer = PdfReader(path).pages
    assert "A shared cell counts in all of its grids." in " ".join(rules.extract_text().split())
    for page in (puzzle, answer):
        digits = [(x, y) for text, x, y, _ in words_on(page)[:-3] if text.isdigit()]
        assert (len(digits), len({round(y) for _, y in digits})) == (369, 21)
        assert all(40 < x < 555 for x, _ in digits)


def test_users_sentences_are_printed_in_full_however_long(path):
    rules = (
        scp.rules.Sum("r1c1 r1c2", [3], name="pair", sentence="Low. " * 1500 + "Three."),
        scp.rules.Sum("r2c1 r2c2", [7], name="pair", sentence="Seven <b>."),
    )
    scp.book(filled(scp.Puzzle.empty(4).with_rules(*rules)), path)
    text = text_of(path)
    assert (text.count("Low."), "Three." in text, "Seven <b>." in text) == (1500, True, True)
    assert all(y > 30 for page in PdfReader(path).pages for _, _, y, _ in words_on(page))


def test_a_label_that_the_font_lacks_is_refused(path):
    puzzle = scp.Puzzle.empty(4).with_rules(scp.rules.Sum("r1c1 r1c2", [3], label="数"))
    with pytest.raises(scp.UsageError, match="label of puzzle 1 holds '数'"):
        scp.book(filled(puzzle), path)


def test_a_setters_text_is_printed_but_not_a_puzzle_that_may_be_misread(path):
    notes = Notes(text="Foxes hide.\nHounds seek.", drawings=(Label((-0.5, 0.5), "fox", angle=45),))
    puzzle = replace(scp.Puzzle.empty(4), notes=notes)
    with pytest.raises(scp.LimitError, match=r"puzzle 1: .* may have been misread"):
        scp.book(puzzle, path)
    scp.book(puzzle.with_givens(map(int, "1234341221434321")), path)
    assert "The setter's rules: Foxes hide. Hounds seek." in text_of(path)
    assert "fox" in PdfReader(path).pages[2].extract_text()
