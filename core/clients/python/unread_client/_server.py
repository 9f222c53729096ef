"""One server, and how to connect to it."""

from __future__ import annotations

from typing import Any, NamedTuple

from redis.backoff import NoBackoff

# Of the options of a service's client, those that say how to connect and log in. They start with these words.
_LOGIN_OPTIONS = ("ssl_", "socket_keepalive", "username", "password", "credential_provider", "db", "client_name")


class Dialer:
    """Makes redis-py's connections. `api` is the module `redis` or `redis.asyncio`."""

    def __init__(self, api: Any, kind: type, options: dict[str, Any], timeout: float, most: int = 2**30) -> None:
        self.timeout = timeout
        self.most_connections = most
        # A connection that a sentinel's pool manages finds its own address.
        self._kind = next(base for base in kind.__mro__ if not base.__name__.startswith("SentinelManaged"))
        self._options = {name: value for name, value in options.items() if name.startswith(_LOGIN_OPTIONS)}
        self._options.update(retry=api.retry.Retry(NoBackoff(), 0), protocol=2)

    def connection(self, place: dict[str, Any], timeout: float | None) -> Any:
        return self._kind(**place, **self._options, socket_timeout=timeout, socket_connect_timeout=timeout)


class Server(NamedTuple):
    dialer: Dialer
    host: str  # Or the path of a Unix socket.
    port: int

    @property
    def name(self) -> str:
        return self.host if self.host.startswith("/") else f"{self.host}:{self.port}"

    def connection(self, timeout: float | None) -> Any:
        """It has yet to connect."""
        place = {"path": self.host} if self.host.startswith("/") else {"host": self.host, "port": self.port}
        return self.dialer.connection(place, timeout)
