"""`framework run --host` and `--join`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework.cli.errors import CommandError
from framework.cli.shell import shell_word
from framework.core.terminal import say
from framework.platform.pacing import RealTime

if TYPE_CHECKING:
    from framework.platform.runner import Runner
    from framework.project import Project
    from framework.scene.multiplayer import MultiplayerAPI


def add_run_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("multiplayer")
    role = group.add_mutually_exclusive_group()
    role.add_argument(
        "--host",
        nargs="?",
        const="",
        type=_not_a_project,
        metavar="ADDRESS",
        help="host the game and print an invite; without an ADDRESS such as 0.0.0.0:7777, for this machine only",
    )
    role.add_argument("--join", metavar="INVITE", help="join the game whose host printed this invite")
    group.add_argument("--max-clients", type=int, metavar="N", help="with --host, let in at most N (default: 32)")
    group.add_argument("--public-address", metavar="ADDRESS", help="with --host, the address to put in the invite")


def attach(args: Namespace, project: Project, runner: Runner, stack: ExitStack) -> None:
    host, invite = getattr(args, "host", None), getattr(args, "join", None)
    options = {name: getattr(args, name, None) for name in ("max_clients", "public_address")}
    options = {name: value for name, value in options.items() if value is not None}
    if host is None and options:
        raise CommandError("--max-clients and --public-address go with --host")
    if host is None and invite is None:
        return
    api = runner.tree.multiplayer
    api.is_dedicated_server = host is not None and args.headless
    stack.callback(setattr, api, "multiplayer_peer", None)
    runner.started.connect(lambda: _keep_real_time(runner))
    try:
        if host is None:
            _join(str(invite), runner)
        else:
            _host(host, options, api)
    except ValueError as error:
        raise CommandError(str(error)) from error
    except OSError as error:
        failure = "cannot find the invite's host" if host is None else f'cannot listen on "{host}"'
        raise CommandError(f"{failure}: {error.strerror or error}") from error


def _host(address: str, options: dict[str, Any], api: MultiplayerAPI) -> None:
    from framework.platform.quic import create_server
    from framework.platform.quic.invite import is_loopback, parse_address

    api.multiplayer_peer = server = create_server(address, **options)
    say(f"Invite: {server.invite}")
    shown, *others = server.addresses
    if is_loopback(server.invite.address.host):
        is_offline = parse_address(address).host in ("0.0.0.0", "::") and is_loopback(shown)
        remedy = "It is on no network." if is_offline else "To let others in, give --host an address of yours."
        say(f"Only this machine can join. {remedy}")
    elif others and server.invite.address.host == shown:
        say(f"Players on another of this machine's networks can replace {shown} with: {', '.join(others)}")
    api.peer_connected.connect(lambda peer_id: say(f"Peer {peer_id} joined."))
    api.peer_disconnected.connect(lambda peer_id: say(f"Peer {peer_id} left."))


def _join(invite: str, runner: Runner) -> None:
    """It answers for this connection alone: the game may go on to make others."""
    from framework.net import DisconnectReason
    from framework.platform.quic import create_client

    tree, api = runner.tree, runner.tree.multiplayer

    def on_joined() -> None:
        say(f"Joined as peer {api.get_unique_id()}.")
        api.connection_failed.disconnect(on_failed)
        runner.closing.disconnect(on_failed)
        api.server_disconnected.connect(on_cut_off, one_shot=True)

    def on_failed() -> None:
        if tree.exit_code is None:
            say((api.disconnect_reason or DisconnectReason.NO_ANSWER).message, file=sys.stderr)
            tree.quit(1)

    def on_cut_off() -> None:
        if api.has_multiplayer_peer():  # the game is reconnecting, and answers for that itself
            return
        say(api.disconnect_reason.message, file=sys.stderr)
        # A game that listens can show its player what happened, and carry on alone.
        if runner.window is None or not api.server_disconnected.has_connections():
            tree.quit(0 if api.disconnect_reason is DisconnectReason.CLOSED else 1)

    api.multiplayer_peer = create_client(invite)
    api.connected_to_server.connect(on_joined, one_shot=True)
    api.connection_failed.connect(on_failed)
    runner.closing.connect(on_failed)


def _keep_real_time(runner: Runner) -> None:
    """Other peers do, so a headless run with --frames may not race ahead."""
    if runner.window is None and runner.pacing is None:
        runner.pacing = RealTime(runner.tree.ticks_per_second)


def _not_a_project(text: str) -> str:
    if text and ("/" in text or text.endswith(".yaml") or Path(text, "project.yaml").exists()):
        command = f"framework run {shell_word(Path(text))} --host"
        raise ArgumentTypeError(f'"{text}" is not an address; put the project first: {command}')
    return text
