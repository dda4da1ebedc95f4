"""Changing a Hopfield network's probe, and the keys that each learner is offered."""

from helpers import document, screen


async def test_noise_changes_the_probe_and_can_be_undone():
    async with screen("hopfield") as ui:
        old = ui.app.session.document.values["probe"]
        assert "n noise" in ui.lines[-1] and "flipped 2 cells" in await ui.press("n")
        new = ui.app.session.document.scenario.own["probe"]
        assert sum((a > 0) != (b > 0) for a, b in zip(old, new, strict=True)) == 2
        assert "Step 3 " in ui.lines[0] and "Cells that differ: 4" in await ui.press("u")
        text = await ui.press("question_mark")
        assert "Add noise" in text and "random weights" not in text


async def test_a_probe_is_drawn_from_a_memory_and_is_saved():
    async with screen("hopfield") as ui:
        assert "Cells that differ: 4" in await ui.press("e b space escape")
        text = await ui.press("b m m down right space")
        assert "Cell 6    Nearest memory: 2 (J)    Cells that differ: 1" in text
        assert "It reached memory 2 (J)" in await ui.press("enter f")
        await ui.press("o s")
        await ui.enter("drawn.yaml")
    saved = document("drawn.yaml").scenario
    pairs = zip(saved.own["probe"], saved.patterns.rows[1], strict=True)
    assert [j for j, (a, b) in enumerate(pairs) if (a > 0) != b] == [5]


async def test_other_learners_have_no_probe_and_no_idle_keys():
    async with screen("anneal") as ui:
        assert not {"noise", "probe", "mistake", "epoch"} & set(ui.lines[-1].split())
        assert "noise" not in await ui.press("question_mark")
    async with screen("wired-xor") as ui:
        assert "carry on" not in await ui.press("f")
        assert "h1.w0" in await ui.press("b") and "Step" not in ui.lines[0]
