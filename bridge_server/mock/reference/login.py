"""The `login` screen, which the app starts on."""

from collections.abc import Callable
from dataclasses import replace

from ..ui import styles
from ..ui.display import Screen
from ..ui.geometry import Rect
from ..ui.views import Spinner, Switch, View, create_text_view
from .widget_factory import WidgetFactory

PASSWORD = "correct horse"
SIGN_IN_SECONDS = 0.3


def _get_row_frame(top: int, height: int = 48) -> Rect:
    return Rect(24, top, 342, height)


class LoginScreen(Screen):
    def __init__(self, widgets: WidgetFactory, on_signed_in: Callable[[str], object]) -> None:
        self._widgets, self._on_signed_in = widgets, on_signed_in
        self._email = widgets.create_field("Email", "email_field", self._update_login_button)
        self._password = widgets.create_field("Password", "password_field", self._update_login_button, self._sign_in)
        self._email.frame, self._password.frame, self._password.secure = _get_row_frame(220), _get_row_frame(280), True
        remember = Switch(key="remember_switch", text="Remember me", frame=_get_row_frame(340, 44))
        remember.on_change = lambda: widgets.record_event("change", remember, str(remember.checked).lower())
        self._button = widgets.create_button(
            "Log In", "login_button", self._sign_in, style=styles.PRIMARY, frame=_get_row_frame(400, 50)
        )
        self._button.enabled = False
        self._status = create_text_view("Enter your details", styles.CAPTION, _get_row_frame(464, 24), "status_text")
        self._progress = Spinner(key="login_progress", frame=Rect(179, 500, 32, 32), hidden=True)
        logo = View(text="R", frame=Rect(163, 84, 64, 64), style=replace(styles.PRIMARY, font_size=34, radius=18))
        title = create_text_view("Reference", replace(styles.HEADING, align="center"), _get_row_frame(160, 40))
        form = (self._email, self._password, remember, self._button, self._status, self._progress)
        super().__init__("login", widgets.build_page(logo, title, *form))

    def _update_login_button(self) -> None:
        self._button.enabled = bool(self._email.content and self._password.content)

    def _sign_in(self) -> None:
        if not self._button.enabled:
            return
        email, password = self._email.content, self._password.content
        self._widgets.log_store.add_line("info", f"Sign-in attempt: {email} / {password}")
        self._widgets.display.set_focus(None)
        self._status.text, self._status.style, self._progress.hidden = "Signing in…", styles.CAPTION, False
        self._widgets.display.thread.post_task(SIGN_IN_SECONDS, lambda: self._finish_sign_in(email, password))

    def _finish_sign_in(self, email: str, password: str) -> None:
        self._progress.hidden = True
        if password == PASSWORD:
            self._on_signed_in(email)
        else:
            self._status.text, self._status.style = "Wrong password", replace(styles.CAPTION, text_color=styles.RED)
