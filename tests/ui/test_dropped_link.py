"""What was entered on a page or in a form is still there after the app ends without warning."""

from helpers import screen, write
from perceptron_tui.files import saved_state

ROWS = "".join(f"{n % 5},{n % 3},{n % 2},{int(n % 5 > 2)}\n" for n in range(12))
QUANTITIES = "a,b,c\n" + "".join(f"{n % 4},{n % 3},{n * 1.37:.2f}\n" for n in range(14))


async def test_weights_set_by_hand_are_kept_until_their_page_is_closed():
    async with screen("or") as ui:
        await ui.press("b enter")
        await ui.enter("1/3")
        left = await ui.press("down right up")
    async with screen() as ui:
        assert await ui.press("enter") == left
        await ui.press("escape")
    async with screen() as ui:
        assert "Step 0" in await ui.press("enter")


async def test_a_half_drawn_probe_is_kept():
    async with screen("hopfield") as ui:
        left = await ui.press("b m m space")
    async with screen() as ui:
        assert await ui.press("enter") == left


async def test_inputs_to_classify_and_values_to_compare_are_offered_again():
    async with screen("or") as ui:
        await ui.press("k")
        await ui.enter("0.37 1")
        await ui.press("escape y enter")
        await ui.enter("0,3; 2")
        await ui.press("y")
        await ui.enter("7")
    async with screen() as ui:
        assert "0.37 1" in await ui.press("enter k")
        assert "0,3; 2" in await ui.press("escape y")
        assert "7" in (await ui.press("y")).split()


async def test_a_corrected_reading_is_kept_before_its_form_is_closed():
    async with screen(write("d.csv", "a,b,c,kind\n" + ROWS)) as ui:
        await ui.press("d down enter")
        await ui.enter("b")
    async with screen() as ui:
        await ui.press("enter")
        assert ui.app.session.problem.names == ("a", "c")


async def test_the_form_that_opens_a_file_keeps_one_place_or_none_if_it_is_given_up():
    write("q.csv", QUANTITIES)
    async with screen() as ui:
        await ui.press("f")
        await ui.enter("q.csv")
        await ui.press("a")
        assert [place.document.edits["rule"] for place in saved_state.places()] == ["delta"]
        await ui.press("escape")
        assert not list(saved_state.places())
        await ui.press("f")
        await ui.enter("q.csv")
        assert "Step 0" in await ui.press("a t")
    assert len(list(saved_state.places())) == 1
