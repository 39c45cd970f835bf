"""The floor: a Socket.IO server that acknowledges each message with itself, and does no more."""

import socket

import socketio
from aiohttp import web


async def _echo(sid: str, message: object) -> object:
    return message


def main() -> None:
    app = web.Application()
    server = socketio.AsyncServer(async_mode="aiohttp", transports=["websocket"])
    server.on("echo", _echo)
    server.attach(app)
    with socket.create_server(("127.0.0.1", 0), backlog=256) as listening:
        print(f"http://127.0.0.1:{listening.getsockname()[1]}", flush=True)
        web.run_app(app, sock=listening, access_log=None, print=None)


if __name__ == "__main__":
    main()
