"""The views and their tabs on the training screen."""

import re

import pytest

from helpers import run_of, screen, write


async def test_the_header_and_the_charts_remark_reach_the_right_edge():
    async with screen("or") as ui:
        await ui.press("m m")
        assert ui.lines[0].endswith("    rate 1, net ≥ 0 gives 1 ")
        assert ui.lines[2].endswith(" before ")


async def test_views_follow_the_cursor_and_a_large_terminal_shows_several():
    async with screen("or") as ui:
        assert "θ = -w0 = -1.5" in await ui.press("space v")
        assert "θ = -w0 = -0.5" in await ui.press("space")
        assert re.search("▶ +if error", await ui.press("V V"))
        assert "during the epoch" in await ui.press("e V V V")
        assert "Pattern" not in await ui.press("v v z")
        assert "with w2 = 1.5" in await ui.press("j down enter")
    async with screen("or", size=(160, 48)) as ui:
        text = await ui.press("e")
        assert all(said in text for said in ("gives 1", "θ = -w0"))


async def test_the_first_lesson_keeps_the_tabs_for_its_end():
    async with screen("or") as ui:
        assert "Network" not in await ui.press("space")
        assert "[Plane] Network" in await ui.press("f")
    async with screen("and") as ui:
        assert "[Plane] Network" in ui.text


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", ["or", "xor", "nand", "nor", "majority"])
async def test_a_gates_table_shows_every_weight_at_80_columns(name, language):
    weights = [float(w) for w in run_of(name).step(5).after[0]]
    async with screen(name, language=language) as ui:
        await ui.press("space space space space space")
        row = next(line for line in ui.lines if line.startswith("▶"))
        assert [float(cell) for cell in row[:44].split("│")[3].split()] == weights


async def test_the_views_of_a_large_problem_come_in_the_order_of_their_keys():
    rows = (",".join(str((n * i) % 7) for i in range(1, 61)) + f",{n % 2}" for n in range(900))
    async with screen(write("wide.csv", "\n".join(rows))) as ui:
        text = await ui.burst("v v space")
        assert "[Activation]" in text and "Step 1 " in text


async def test_the_views_are_named_and_the_chart_has_the_screens_height():
    async with screen("or") as ui:
        await ui.press("v V")
        assert ui.lines[1].split() == [
            "v",
            "[Plane]",
            "Network",
            "Activation",
            "Curve",
            "Accuracy",
            "Weights",
            "Code",
        ]
        frames = set()
        for _ in range(12):
            await ui.press("space")
            frames.add(tuple(re.search("...[│┤]", line[44:])[0] for line in ui.lines[3:12]))
        (frame,) = frames
        assert frame.index("  0┤") - frame.index("  1┤") >= 5
    async with screen("xor-backprop", size=(72, 20), language="es") as ui:
        for name in ("Red", "Ocultas", "Activación", "Curva", "Aciertos", "Pesos", "Algoritmo"):
            assert f"[{name}]" in await ui.press("v")


async def test_a_networks_step_is_shown_a_part_at_a_time():
    def starts():
        return [line.split()[0] for line in ui.lines[4:16] if line[1] != " "]

    async with screen("xor-backprop") as ui:
        await ui.press("space")
        assert starts() == ["h1", "h2", "y1"]
        await ui.press("tab")
        assert starts() == ["error", "δy1", "δh1", "δh2"]
        await ui.press("tab")
        assert starts() == ["new", "h1.w0", "h2.w0", "y1.w0", "y1.w1", "y1.w2", "4"]
        assert "0.32 + 0.0118 ≈ 0.3318" in ui.text and "4 weights stay" in ui.text
        await ui.press("s v")
        for said in ("go forward", "go forward", "go forward", "deltas go back", "new weights"):
            assert said in await ui.press("space")
    async with screen("xor-backprop", size=(160, 48)) as ui:
        await ui.press("space")
        assert {"h1", "δh2", "y1.w2"} <= {line.split()[0] for line in ui.lines if line.strip()}
        assert ".." not in ui.text


async def test_sixty_inputs_stay_readable():
    rows = (
        ",".join(f"0.{(7 * n + i * i) % 97:02}" for i in range(60)) + f",{'RM'[n % 2]}"
        for n in range(30)
    )
    async with screen(write("wide.csv", "\n".join(rows))) as ui:
        assert "Target column: 61" in ui.text
        text = await ui.press("m")
        assert "w60·x60" in text and "more (enter shows all)" in text and "distance" in text
        assert "w60 " in await ui.press("enter end")


async def test_a_class_that_trails_has_a_negative_lead():
    async with screen("letters") as ui:
        await ui.press("space v v v")
        assert any(re.search(r" -1 +-0.1 +0 +0.1 +1 *$", line) for line in ui.lines)


async def test_five_classes_are_all_named_and_the_winner_is_drawn():
    names = ["apple", "cherry", "damson", "olive", "walnut"]
    write(
        "five.csv",
        "a,b,class\n" + "\n".join(f"{n},{n * n % 5},{c}" for n, c in enumerate(names * 2)),
    )
    async with screen("five.csv", size=(72, 20), weights="zeros") as ui:
        text = await ui.press("space space space")
        assert all(f"{name[0].upper()} {name[:2]}" in text for name in names) and "error " in text
        text = await ui.press("v")
        assert "y2 = " in text and "y3 = " in text
