"""The course, by its keys."""

import json
import re
from pathlib import Path

import pytest

from course_solutions import SOLUTIONS, keys_of
from helpers import screen, write
from perceptron_tui.course.lessons.glossary import KEYS
from perceptron_tui.course.lessons.stage import Stage
from perceptron_tui.course.lessons.syllabus import Syllabus
from perceptron_tui.language.characters import to_ascii
from perceptron_tui.language.words import catalog

TO_THE_COURSE = "down down down down enter"
CHAPTERS = list(SOLUTIONS)
# How each word of the glossary is spelt, in English and in Spanish without its accents.
SPELLINGS = {
    "input": ("input", "entrada"),
    "weight": ("weight", "pesos?\\b"),
    "net": ("nets?\\b", "neta"),
    "output": ("output", "salida"),
    "neuron": ("neuron", "neurona"),
    "pattern": ("pattern", "patron"),
    "bias": ("bias", "sesgo"),
    "boundary": ("boundar", "frontera"),
    "target": ("target", "deseada"),
    "error": ("error", "error"),
    "perceptron": ("perceptron", "perceptron"),
    "epoch": ("epoch", "epoca"),
    "rate": ("rates?\\b", "tasa"),
    "separable": ("separab", "separab"),
    "hidden": ("hidden", "ocult[oa]"),
    "loss": ("loss", "perdida"),
    "slope": ("slope", "pendiente"),
    "gradient": ("gradient", "gradiente"),
    "activation": ("activation", "activacion"),
    "sigmoid": ("sigmoid", "sigmoide"),
    "derivative": ("derivative", "derivada"),
    "delta": ("delta", "delta"),
    "backpropagation": ("backprop", "retropropag"),
    "control": ("control", "control"),
    "overfitting": ("overfit", "sobreajust"),
    "competition": ("competition", "competicion"),
    "cluster": ("cluster", "grupo"),
    "map": ("maps?\\b", "mapa"),
    "recall": ("recall", "recuperacion"),
    "energy": ("energy", "energia"),
}


def words_in(text, language):
    plain = to_ascii(text).casefold()
    column = ["en", "es"].index(language)
    return {key for key, spelt in SPELLINGS.items() if re.search(rf"\b{spelt[column]}", plain)}


def known_before(chapter, index):
    return {word.key for word in Syllabus().words_before(CHAPTERS.index(chapter), index)}


async def open_chapter(app, chapter):
    return await app.burst(f"{TO_THE_COURSE} {'down ' * CHAPTERS.index(chapter)} enter")


async def answer(app, written, first_screen):
    return await app.burst(" ".join([*keys_of(written, first_screen), "enter"]))


@pytest.fixture(autouse=True)
def every_stage_fits_its_rows(monkeypatch):
    draw = Stage.draw

    def draw_and_check(self, labels, width, height):
        lines = draw(self, labels, width, height)
        assert len(lines) <= height
        return lines

    monkeypatch.setattr(Stage, "draw", draw_and_check)


def assert_whole(app):
    """No line is cut short. In ASCII, charts have dots of their own."""
    assert app.app.words.ascii or ".." not in app.text
    width, height = app.app.size
    assert len(app.app.screen.body(width, height - 2)) <= height - 2


@pytest.mark.parametrize(("language", "ascii"), [("en", True), ("es", False)])
@pytest.mark.parametrize("chapter", CHAPTERS)
async def test_every_task_is_solved_by_its_keys_with_no_word_shown_before_its_time(
    chapter, language, ascii, cli
):
    right, wrong = (catalog(language)[f"task.{verdict}"] for verdict in ("right", "wrong"))
    tasks = Syllabus().entries[CHAPTERS.index(chapter)].chapter.tasks
    async with screen(language=language, ascii=ascii) as app:
        await open_chapter(app, chapter)
        for index, (mistaken, solution) in enumerate(SOLUTIONS[chapter]):
            known = known_before(chapter, index)
            first_screen = app.lines
            shown = app.text + await answer(app, mistaken, first_screen)
            assert wrong in app.text
            assert_whole(app)
            assert words_in(shown, language) <= known
            assert right in await answer(app, solution, first_screen)
            assert_whole(app)
            new = {tasks[index].word.key} if tasks[index].word else set()
            assert new <= words_in(app.text, language) <= known | new
            assert app.text.isascii() or not ascii
            await app.burst("enter")
        await app.burst("enter")
        assert type(app.app.screen).__name__ == "Training"
    listed = json.loads(cli("learn", "--format", "json")[0])
    assert [(found["name"], found["done"]) for found in listed if found["done"]] == [
        (chapter, len(tasks))
    ]


@pytest.mark.parametrize("chapter", CHAPTERS)
async def test_space_and_enter_alone_solve_nothing(chapter):
    async with screen() as app:
        await open_chapter(app, chapter)
        for number in range(1, len(SOLUTIONS[chapter]) + 1):
            text = await app.burst("enter space enter enter space space enter space enter")
            assert f"Task {number} of" in text
            assert "✓" not in text
            assert "Right." not in text
            await app.burst("s")
        assert f"0 of {number} tasks done, {number} skipped" in app.text


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_word_of_the_glossary_is_defined_once_and_before_it_is_used(language):
    defined = []
    for chapter in Syllabus().chapters:
        assert words_in(
            f"{chapter.title[language]} {chapter.description[language]}", language
        ) <= set(defined)
        for task in chapter.tasks:
            before = [task.say, *task.hints, *(reply.text for reply in task.replies)]
            before += [text for option in task.options for text in (option.text, option.reply)]
            for text in filter(None, before):
                prose = re.sub(r"\{[\w.]+\}", "", text.get(language) or text[""])
                assert words_in(prose, language) <= set(defined), prose
            defined += [task.word.key] if task.word else []
            prose = re.sub(r"\{[\w.]+\}", "", task.then[language])
            assert words_in(prose, language) <= set(defined), prose
            if task.word:
                meaning = catalog(language)[f"meaning.{task.word.key}"]
                assert words_in(meaning, language) <= set(defined), meaning
        assert words_in(chapter.closing[language], language) <= set(defined)
    assert defined == list(KEYS) == list(SPELLINGS)


async def test_hints_come_in_steps_and_the_words_so_far_are_listed():
    async with screen() as app:
        await open_chapter(app, "line")
        assert "Hint 1 of 2: The neuron answers 0" in await app.burst("h")
        assert "Hint 2 of 2: Only the bottom left" in await app.burst("h")
        listed = await app.burst("question_mark")
        assert "The sum of each input times its weight" in listed
        assert "pattern" not in listed
        await app.burst("escape left down left enter")
        assert "One case: a value for each input" in await app.burst("question_mark")


@pytest.mark.parametrize(
    ("language", "said"), [("en", "bias: The weight w0"), ("es", "sesgo: El peso")]
)
async def test_the_palette_finds_a_word_on_any_screen(language, said):
    async with screen("xor", language=language) as app:
        await app.press("colon")
        assert said in await app.enter("bias")


async def test_a_wrong_number_is_answered_by_what_it_is():
    async with screen() as app:
        await open_chapter(app, "evidence")
        await app.burst("s s")
        assert "three weights added up" in await app.burst("3 enter")
        assert "three inputs added up" in await app.burst("2 enter")
        assert "right size, but the wrong sign" in await app.burst("- 1 enter")
        assert "7 is too high" in await app.burst("7 enter")
        assert "Not yet" not in await app.burst("( enter")  # It is no number, and no try.
        assert "Right." in await app.burst("backspace x 2 = 5 - 4 enter")


async def test_progress_is_there_after_a_dropped_link_and_can_be_handed_in():
    async with screen() as app:
        await open_chapter(app, "evidence")
        await app.burst("right enter down right down left enter enter s h 4 2")
    async with screen() as app:
        assert "1 of 57 tasks done, 1 skipped" in await app.burst(TO_THE_COURSE)
        assert "Weighing evidence                      ✓ - ○ ○ ○ ○" in app.text
        assert "sum = 42" in await app.burst("enter")
        await app.press("escape x")
        await app.enter("Student *1*")
        await app.press("enter")
    record = Path("course-Student-1.md").read_text("utf-8")
    assert "Name: Student \\*1\\*" in record
    assert "self-reported" in record
    rows = [[cell.strip() for cell in line.split("|")[1:5]] for line in record.split("\n")]
    assert ["1", "done", "2", "0"] in rows
    assert ["2", "skipped", "0", "0"] in rows
    assert ["3", "not done", "0", "1"] in rows


async def test_a_skipped_task_comes_back_and_progress_can_be_erased():
    async with screen() as app:
        await open_chapter(app, "limits")
        await app.burst("right right enter enter s s s s")
        assert "What one neuron cannot do: 1 of 5 tasks done, 4 skipped" in app.text
        await app.press("down down enter up")
        await app.press("down")
        assert "Task 2 of 5" in await app.press("enter")
        assert "0 of 57 tasks done" in await app.press("escape d down enter")


async def test_a_chapter_leads_to_its_scenario_and_back_to_the_list():
    async with screen() as app:
        await open_chapter(app, "mistake")
        assert "AND   Step 0" in await app.burst("s s s s s s enter")
        assert "Learning from a mistake" in await app.press("escape")
        assert "Choose a scenario" in await app.press("escape")
        assert "New to all this?" in app.text


async def test_the_picker_folds_the_scenarios_with_no_lesson():
    async with screen(size=(80, 40)) as app:
        rows = [line[:26].strip() for line in app.lines]
        assert rows[2:7] == ["OR", "AND", "XOR", "Custom", "Course"]
        order = [
            "Fitting a line",
            "XOR wired by hand",
            "XOR with a hidden layer",
            "Logistic regression",
        ]
        assert [row for row in rows if row in order] == order
        assert "NAND" not in rows
        assert "NAND" in await app.press("end enter")


async def test_a_lecturers_chapter_follows_ours_and_its_text_stays_text(monkeypatch):
    page = (Path(__file__).parents[2] / "docs/chapters.md").read_text("utf-8")
    example = re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]
    write("week/nor.yaml", example.replace("title: Making NOR", 'title: "[red]NOR\\e[31m"'))
    write("week/broken.yaml", "tasks:\n  - say: Hello\n")
    monkeypatch.setenv("PERCEPTRON_SCENARIOS", "week")
    async with screen() as app:
        assert "nor.yaml" not in app.text
        assert "broken.yaml:2: A task needs exactly one" in await app.burst(
            f"{TO_THE_COURSE} end up"
        )
        assert "12 [red]NOR?[31m   Task 1 of 4" in await app.burst("down enter")
        assert "Right." in await app.burst("right down left left down left left enter")
        assert "Right." in await app.burst("enter - 1 . 5 enter")
        assert "Right." in await app.burst("enter 2 enter")
        assert "Right." in await app.burst("enter right right enter")
