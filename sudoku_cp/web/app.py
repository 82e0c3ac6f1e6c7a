"""The routes: the page's files, what it starts with, and its actions."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..backends import built_in
from ..backends.teaching import RUNGS
from ..core.errors import InternalError, SudokuError
from ..formats.game import COLOURS, Game
from ..formats.limits import MIB
from ..logic.rating import LEVELS
from ..puzzle import Puzzle
from ..render import fonts
from .actions import ACTIONS, perform, warm_up
from .guard import Guard
from .messages import opened_message
from .processes import Processes
from .tools import tools
from .wording import without_flags

MOST_BYTES = 4 * MIB
STATIC = Path(__file__).with_name("static")
_FONTS = {"regular": fonts.REGULAR, "bold": fonts.BOLD}


def make_app(
    processes: Processes, opening: Game | None = None, warnings: Sequence[str] = ()
) -> Starlette:
    opened = opened_message(opening or Game.of(Puzzle.empty(), editing=True), warnings)
    start = {
        **opened,
        # Lets the page open a given game once, and not again at each reload.
        "opening": opening and secrets.token_hex(8),
        # The same in every run, so that the page can find its progress on that game.
        "origin": sha256(repr(opened["game"]).encode()).hexdigest(),
        "tools": list(tools()),
        "colours": COLOURS,
        "levels": list(LEVELS),
        "backends": ["auto", *built_in()],
        "solvers": list(RUNGS),
    }

    async def act(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in ACTIONS:
            raise HTTPException(404, "there is no such action")
        options, body = dict(request.query_params), await _body(request)
        # With the body read, the next message can only say that the page has hung up.
        answer = await processes.run(request.receive(), perform, name, options, body)
        if name == "assess":
            processes.keep_ready(warm_up)
        return Response(answer, media_type="application/json")

    routes = [
        Route("/api/start", JSONResponse(start), methods=["GET"]),
        Route("/api/{name}", act, methods=["POST"]),
        *(
            Route(f"/fonts/{weight}.ttf", FileResponse(fonts.font_file(name)), methods=["GET"])
            for weight, name in _FONTS.items()
        ),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    failures = (HTTPException, SudokuError, ClientDisconnect, Exception)
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys(failures, _failure),
    )


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise HTTPException(413, f"the page takes files of up to {MOST_BYTES // MIB} MB")
    return bytes(body)


def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, text = error.status_code, error.detail
    elif isinstance(error, SudokuError) and not isinstance(error, InternalError):
        status, text = 400, str(error)
    else:
        status, text = 500, f"internal fault: {error!r}"
    return JSONResponse({"error": without_flags(text)}, status)
