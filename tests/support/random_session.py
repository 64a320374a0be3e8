"""A seeded session on the reference app, which names elements in all the ways that an agent does."""

import random
from contextlib import suppress

from bridge_server import ExpectationFailed, Refused
from tests.support.replay import get_events, run_and_cancel

PASSWORD = "correct horse"
ROW_COUNT = 40
TEXTS = ["plain", 'a "b" \\ {c}', "你好", "it's"]


class RandomSession:
    def __init__(self, session, seed):
        self._session = session
        self._random = random.Random(seed)
        #: For each check, the index of the action whose effect it observes, among the delivered taps and edits.
        self.checked_input_indexes = []
        self._input_count = 0

    async def run(self):
        """Run the session, which makes at least one check of an input's effect."""
        self._app = await self._session.app()
        await self._session.run("app_reset", {})
        await self._session.run("app_seed_items", {"count": ROW_COUNT})
        self._app.handle.add_step_listener(self._count_inputs)
        screens = {
            "home": (
                [self._scroll_list, self._scroll_list, self._search_for_missing_row],
                [self._open_row, self._delete_row],
            ),
            "controls": (
                [self._tap_unchecked_control, self._use_carousel, self._swipe],
                [self._increment, self._type_text],
            ),
        }
        if self._random.random() < 0.3:
            await self._sign_in()
        for route in self._random.choices(list(screens), [2, 1], k=2):
            await self._session.run("open_link", {"url": f"reference://{route}"})
            unchecked_scenarios, checked_scenarios = screens[route]
            for _ in range(self._random.randint(1, 2)):
                for run_scenario in self._random.choices(
                    [*unchecked_scenarios * 3, self._fail_wait], k=self._random.randint(0, 2)
                ):
                    await run_scenario()
                await self._random.choice(checked_scenarios)()

    async def _count_inputs(self, step):
        self._input_count += sum(is_checkable_input(delivered.method) for delivered in step.inputs)

    async def _act(self, command, arguments):
        """Run an action. Some are cancelled: before their input is sent, while it is in flight, or afterwards."""
        if self._random.random() < 0.3:
            await run_and_cancel(self._session, command, arguments, request_count=self._random.randint(1, 4))
            await self._session._context.wait_for_pending_steps()
        else:
            await self._session.run(command, arguments)

    async def _act_until_delivered(self, command, arguments):
        event_count = len(await get_events(self._app))
        await self._act(command, arguments)
        if len(await get_events(self._app)) == event_count:
            await self._session.run(command, arguments)

    async def _check(self, arguments):
        await self._session.run("wait_for_element", arguments)
        self.checked_input_indexes.append(self._input_count - 1)

    def _format_line(self, element):
        return self._app.handle.formatter.format_line(element)

    def _choose_selector(self, element, name, *, allows_point=True):
        x, y = element.bounds.center
        names = [name, {"target": element.ref}, {"target": self._format_line(element)}]
        points = [{"x": x, "y": y}, {"x": x - self._random.randint(3, 20), "y": y + self._random.randint(-5, 5)}]
        return self._random.choice(names + points * allows_point)

    async def _tap(self, target, **names):
        element = await self._app.locator(target, **names).find()
        await self._act_until_delivered("tap", self._choose_selector(element, {"target": target, **names}))

    async def _check_text(self, key, text):
        element = await self._app.locator(key=key).find()
        line = self._format_line(element)
        forms = [{"key": key, "equals": text}, {"key": key, "contains": text}, {"target": element.ref, "equals": text}]
        forms += [{"target": line}, {"target": line.partition(" ")[2]}]
        if element.role == "text":
            forms += [{"key": key, "text": text}, {"target": element.ref}]
        await self._check(self._random.choice(forms))

    async def _choose_row(self):
        """Return a row that is wholly in view."""
        elements = (await self._app.inspect()).elements
        viewport = next(element.bounds for element in elements if element.key == "main_list")
        rows = [element for element in elements if element.role == "item"]
        return self._random.choice(
            [row for row in rows if 0 <= row.bounds.y - viewport.y <= viewport.height - row.bounds.height]
        )

    async def _scroll_list(self):
        scroller = self._random.choice([{}, {"key": "main_list"}, {"target": (await self._choose_row()).ref}])
        direction = self._random.choice(["down", "down", "up"])
        await self._act(
            "scroll", scroller | {"direction": direction, "distance": self._random.choice([None, 130, 700])}
        )

    async def _search_for_missing_row(self):
        with suppress(Refused):
            await self._act("scroll", {"until": "Missing row", "direction": self._random.choice(["down", "up", None])})

    async def _fail_wait(self):
        with suppress(ExpectationFailed):
            await self._session.run("wait_for_element", {"text": "Never shown", "timeout": 0})

    async def _open_row(self):
        name = (await self._choose_row()).name
        await self._tap(name)
        await self._check_text("detail_title", name)
        await self._session.run("go_back", {})

    async def _delete_row(self):
        row = await self._choose_row()
        await self._tap("Delete", within=row.name)
        await self._tap("confirm_button")
        forms = [{"text": row.name}, {"target": row.ref}, {"target": self._format_line(row)}]
        await self._check(self._random.choice(forms) | {"state": "gone"})

    async def _tap_unchecked_control(self):
        key = self._random.choice(["disabled_button", "twin_b", "by_text", "covered_button", "cafe_button"])
        element = await self._app.locator(key=key).find()
        with suppress(Refused):
            await self._act("tap", self._choose_selector(element, {"key": key}) | {"timeout": 0})

    async def _use_carousel(self):
        carousel = self._app.locator(key="carousel_a")
        await self._act(
            "scroll", {"key": "carousel_a", "direction": "right", "distance": self._random.randint(50, 400)}
        )
        carousel_ref = (await carousel.find()).ref
        cards = [element for element in (await self._app.inspect()).elements if element.parent == carousel_ref]
        await self._act("tap", {"target": self._random.choice(cards).ref})

    async def _swipe(self):
        """Swipe only `swipe_area`: the distance of a list's fling depends on frame timing, so no replay repeats it."""
        name = self._choose_selector(
            await self._app.locator(key="swipe_area").find(), {"key": "swipe_area"}, allows_point=False
        )
        direction = self._random.choice(["up", "down", "left", "right"])
        await self._act("swipe", name | {"direction": direction, "distance": self._random.choice([60, 100])})

    async def _sign_in(self):
        email = f"user{self._random.randrange(100)}@example.com"
        await self._enter_text("email_field", "Email", email)
        if self._random.random() < 0.5:
            await self._enter_text("password_field", "Password", PASSWORD)
        else:
            await self._session.run("tap", {"key": "password_field"})
            for key in PASSWORD:
                await self._act_until_delivered("press_key", {"key": key})
        await self._tap("Log In")
        await self._session.run("wait_for_element", {"key": "welcome_text"})
        await self._check_text("welcome_text", f"Welcome, {email}")

    async def _enter_text(self, key, label, text):
        name = self._choose_selector(await self._app.locator(key=key).find(), {"label": label}, allows_point=False)
        await self._act_until_delivered("enter_text", name | {"text": text})

    async def _increment(self):
        count = int((await self._app.locator(key="counter_text").get_text()).split()[-1])
        await self._tap("Increment")
        await self._check_text("counter_text", f"Count: {count + 1}")

    async def _type_text(self):
        text = f"{self._random.choice(TEXTS)} {self._input_count}"
        await self._enter_text("notes_field", "Notes", text)
        await self._check_text("notes_field", text)
        await self._session.run("press_key", {"key": "escape"})


def is_checkable_input(method):
    return method.name in ("tap", "tap_at", "enter_text")
