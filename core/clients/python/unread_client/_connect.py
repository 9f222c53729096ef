"""Finds a fleet's shards from a fleet file, or from the service's own clients. `api` is `redis` or `redis.asyncio`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ._errors import ErrorKind, UnreadError, require
from ._fleet_file import Endpoint, FleetFile
from ._server import Dialer, Server
from ._shards import Cluster, Sentinels, Shard, ask
from ._steps import Steps

_LONGEST_BORROWED_TIMEOUT = 2.0


class Source:
    """Where a client's shards come from. Making one sends nothing."""

    file: FleetFile | None = None

    def shards(self) -> Steps[list[Shard]]:
        raise NotImplementedError


class ServiceClients(Source):
    """Its connections are made like the clients' own, so that a call neither waits for their pools nor fills them."""

    def __init__(self, api: Any, clients: Sequence[Any], timeout: float | None) -> None:
        known = clients and all(isinstance(client, (api.Redis, api.RedisCluster)) for client in clients)
        require(known, f"over() takes a {api.__name__}.Redis for each shard, or a {api.__name__}.RedisCluster")
        require(timeout is None or (isinstance(timeout, (int, float)) and timeout > 0), "timeout must be above 0")
        self._api, self._timeout = api, timeout
        self._shards = [self._shard(client) for client in clients]

    def shards(self) -> Steps[list[Shard]]:
        yield from ()
        return self._shards

    def _dialer(self, pool: Any) -> Dialer:
        options = pool.connection_kwargs
        own = min(options.get("socket_timeout") or _LONGEST_BORROWED_TIMEOUT, _LONGEST_BORROWED_TIMEOUT)
        return Dialer(self._api, pool.connection_class, options, self._timeout or own, pool.max_connections)

    def _server(self, client: Any) -> Server:
        pool = client.connection_pool
        options = pool.connection_kwargs
        host = options.get("path") or options.get("host", "localhost")
        return Server(self._dialer(pool), host, int(options.get("port", 6379)))

    def _shard(self, client: Any) -> Shard:
        if isinstance(client, self._api.RedisCluster):
            nodes = [*client.nodes_manager.startup_nodes.values()]
            # A node of the asyncio client is its own pool.
            pools = [node.redis_connection.connection_pool for node in client.get_nodes()
                     if getattr(node, "redis_connection", None)] or nodes
            dialer = self._dialer(pools[0])
            return Cluster([Server(dialer, node.host, node.port) for node in nodes], client.nodes_manager.address_remap)
        pool = client.connection_pool
        if hasattr(pool, "service_name"):
            sentinels = [self._server(sentinel) for sentinel in pool.sentinel_manager.sentinels]
            return Sentinels(sentinels, pool.service_name.encode(), self._dialer(pool))
        return Shard(self._server(client))


class FileServers(Source):
    def __init__(self, api: Any, file: FleetFile) -> None:
        self.file, self._api, self._table = file, api, file.servers
        self._servers = [self._server(endpoint) for endpoint in file.endpoints]
        bare = [replace(endpoint, database=0) for endpoint in file.endpoints]
        self._unselected = [self._server(endpoint) for endpoint in bare]
        self._sentinels = [self._server(endpoint, "sentinel_") for endpoint in bare]
        self._behind_sentinels = self._server(replace(file.endpoints[0], user=None, password=None)).dialer
        self._database = file.endpoints[0].database

    def shards(self) -> Steps[list[Shard]]:
        """Asks the servers for the mode and the primary's name, where the file leaves them out."""
        has_sentinels = self._table.keys() & {"master_name", "sentinel_user", "sentinel_password"}
        mode = self._table["mode"] or ("sentinel" if has_sentinels else (yield from self._mode(self._unselected)))
        if mode == "cluster":
            require(self._database == 0, "this client cannot use a database number in a cluster", ErrorKind.UNSUPPORTED)
            return [Cluster(self._servers)]
        if mode != "sentinel":
            return [Shard(server) for server in self._servers]
        names = [self._table.get("master_name", "").encode()]
        if not names[0]:
            names = [primary[1] for primary in (yield from ask(self._sentinels, b"SENTINEL", b"MASTERS"))[1]]
            require(len(names) == 1, f"set master_name; the sentinels watch {[name.decode() for name in names]}")
        return [Sentinels(self._sentinels, names[0], self._behind_sentinels)]

    def _mode(self, servers: list[Server]) -> Steps[str]:
        try:
            _, info = yield from ask(servers, b"INFO", b"server")
            return "cluster" if b"_mode:cluster" in info else "sentinel" if b"_mode:sentinel" in info else "sharded"
        except UnreadError as error:
            if error.kind is ErrorKind.DENIED or servers is self._sentinels:
                return "sharded"
            # A sentinel refuses the password that is meant for its primary.
            if error.kind is ErrorKind.AUTH and (yield from self._mode(self._sentinels)) == "sentinel":
                return "sentinel"
            raise

    def _server(self, endpoint: Endpoint, prefix: str = "") -> Server:
        table = self._table
        user = endpoint.user or table.get(prefix + "user")
        password = endpoint.password or table.get(prefix + "password")
        if endpoint.user and not password:
            user, password = None, endpoint.user  # As redis-cli takes it.
        options = {"username": user, "password": password, "db": endpoint.database}
        kind = self._api.UnixDomainSocketConnection if endpoint.host.startswith("/") else self._api.Connection
        if endpoint.tls:
            kind = self._api.SSLConnection
            options.update(ssl_check_hostname=True, ssl_ca_certs=table.get("tls_ca"))
            options.update(ssl_certfile=table.get("tls_cert"), ssl_keyfile=table.get("tls_key"))
        return Server(Dialer(self._api, kind, options, table["timeout"]), endpoint.host, endpoint.port)
