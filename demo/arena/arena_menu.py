"""Hosting and joining from inside the game. `framework run --host` and `--join` do the same from outside."""

import re
from collections.abc import Callable

import framework as fw
from framework.platform.quic import create_client, create_server

MAX_NAME_LENGTH = 12
# Numbers only, so that a stray word in the field is never looked up as a machine's name.
_ADDRESS = re.compile(r"(\d{1,3}(\.\d{1,3}){3})?(:\d+)?")
_DROPS = fw.DisconnectReason.HOST_LOST, fw.DisconnectReason.NO_ANSWER


class Menu(fw.Popup):
    renamed = fw.Signal[str]()
    left = fw.Signal[()]()

    def _ready(self) -> None:
        self.process_mode = fw.ProcessMode.ALWAYS
        self.process_priority = 1  # it pauses the game once that has shown this frame's changes
        self.theme = fw.Theme.from_palette(fw.Palette(surface=fw.Color("#1b2340"), accent=fw.Color("#4cc9ff")))
        column = self.add_child(fw.MarginContainer(margin=16)).add_child(fw.VBoxContainer(separation=12))
        column.add_child(fw.Label(text="Ricochet", theme_type_variation="HeaderLarge"))
        self._grid = column.add_child(
            fw.GridContainer(columns=3, theme_overrides={"h_separation": 10, "v_separation": 8})
        )
        self.name_field = self._add_row("Your name", "Rename", self.renamed.emit, max_length=MAX_NAME_LENGTH)
        self.address_field = self._add_row("Listen on", "Host", self._host, placeholder_text="This machine only")
        self.invite_field = self._add_row("Invite", "Join", self._join, placeholder_text="framework://…")
        self.notice = column.add_child(
            fw.Label(theme_type_variation="Caption", autowrap_mode=fw.AutowrapMode.WORD_SMART)
        )
        self.notice.text = "To host for other machines, listen on an address of yours, such as 0.0.0.0."
        row = column.add_child(fw.HBoxContainer(alignment=fw.AlignmentMode.END, separation=10))
        row.add_child(fw.Button(text="Quit")).pressed.connect(self.get_tree().quit)
        self._reconnect = row.add_child(fw.Button(name="Reconnect", text="Reconnect", visible=False))
        self._reconnect.pressed.connect(self._come_back)
        self._leave = row.add_child(fw.Button(text="Go offline"))
        self._leave.pressed.connect(self._go_offline)
        self._resume = row.add_child(fw.Button(text="Resume", theme_type_variation="PrimaryButton"))
        self._resume.pressed.connect(self.hide)
        self.multiplayer.connected_to_server.connect(self.hide)

    def _process(self, delta: float) -> None:
        is_online = self.multiplayer.has_multiplayer_peer()
        self.get_tree().paused = self.visible and not is_online
        self._leave.disabled = not is_online
        self._reconnect.visible = self.multiplayer.disconnect_reason in _DROPS

    def open(self, notice: str = "") -> None:
        self.notice.text = notice or self.notice.text
        self.popup_centered()
        self._resume.grab_focus()

    def _add_row(self, label: str, verb: str, act: Callable[[str], None], **options: object) -> fw.LineEdit:
        self._grid.add_child(fw.Label(text=label))
        field = self._grid.add_child(fw.LineEdit(custom_minimum_size=(300, 0), **options))
        self._grid.add_child(fw.Button(name=verb, text=verb)).pressed.connect(lambda: act(field.text))
        field.text_submitted.connect(act)
        return field

    def _host(self, address: str) -> None:
        if not self._get_own_invite():  # a second click must not throw the players out
            if not _ADDRESS.fullmatch(address.strip()):
                self.notice.text = "Leave it empty, or type an address such as 192.168.1.20 or 0.0.0.0:7777."
                return
            self._go_offline()
            self._connect(lambda: create_server(address))
        if invite := self._get_own_invite():
            self.invite_field.text = self.get_tree().root.clipboard.text = invite
            self.invite_field.caret_column = 0  # the secret is at the other end
            self.notice.text = "Hosting. The invite is on your clipboard: send it to the other players."

    def _join(self, invite: str) -> None:
        if invite and invite == self._get_own_invite():
            self.notice.text = "That is your own invite: send it to the other players."
        elif self._connect(lambda: create_client(invite)):
            self.notice.text = "Joining…"

    def _come_back(self) -> None:
        self.multiplayer.reconnect()
        self.notice.text = "Reconnecting…"

    def _get_own_invite(self) -> str:
        return str(getattr(self.multiplayer.multiplayer_peer, "invite", ""))

    def _connect(self, create_peer: Callable[[], fw.MultiplayerPeer]) -> bool:
        try:
            self.multiplayer.multiplayer_peer = create_peer()
        except (ValueError, OSError, ImportError) as error:
            self.notice.text = f"That did not work: {error}"
            return False
        return True

    def _go_offline(self) -> None:
        was_client = not self.multiplayer.is_server()
        if self._get_own_invite():
            self.invite_field.clear()
        self.multiplayer.multiplayer_peer = None
        self.notice.text = "You are playing offline."
        if was_client:
            self.left.emit()
