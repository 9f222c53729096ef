"""Makes redis-py's clients for a fleet file. `api` is the module `redis` or `redis.asyncio`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import redis
from redis.backoff import NoBackoff

from ._errors import CONNECTION_FAILURES, ErrorKind, UnreadError, from_failure, require
from ._fleet_file import Endpoint, FleetFile

# Newer versions of redis-py want no arguments here, and older ones a command's name.
POOL_ARGUMENTS = () if tuple(redis.VERSION) >= (5, 3) else ("EVALSHA",)


def address_of(pool: Any) -> str:
    options = pool.connection_kwargs
    return str(getattr(pool, "service_name", None) or options.get("path") or f"{options['host']}:{options['port']}")


def fail_over(shards: list[Any]) -> list[bool]:
    """For each client, whether it is one of a cluster or of sentinels, where another server may take over."""
    return [hasattr(shard, "nodes_manager") or hasattr(shard.connection_pool, "service_name") for shard in shards]


def _options(api: Any, file: FleetFile, endpoint: Endpoint, prefix: str = "") -> dict[str, Any]:
    servers = file.servers
    user = endpoint.user or servers.get(prefix + "user")
    password = endpoint.password or servers.get(prefix + "password")
    if endpoint.user and not password:
        user, password = None, endpoint.user  # As redis-cli takes it.
    options = {
        "username": user,
        "password": password,
        "socket_timeout": servers["timeout"],
        "socket_connect_timeout": servers["timeout"],
        "retry": api.retry.Retry(NoBackoff(), 0),
        "max_connections": 2**31,
        "protocol": 2,
    }
    if endpoint.tls:
        options.update(ssl=True, ssl_check_hostname=True, ssl_ca_certs=servers.get("tls_ca"))
        options.update(ssl_certfile=servers.get("tls_cert"), ssl_keyfile=servers.get("tls_key"))
    return options


def _one_server(api: Any, file: FleetFile, endpoint: Endpoint, prefix: str = "") -> Any:
    socket = endpoint.host.startswith("/")
    place = {"unix_socket_path": endpoint.host} if socket else {"host": endpoint.host, "port": endpoint.port}
    return api.Redis(**place, db=endpoint.database, **_options(api, file, endpoint, prefix))


def _ask(file: FleetFile, prefix: str, *command: str) -> Any:
    """The reply of the first server that gives one."""
    failures = []
    for endpoint in file.endpoints:
        try:
            with _one_server(redis, file, replace(endpoint, database=0), prefix) as server:
                return server.execute_command(*command)
        except CONNECTION_FAILURES as failure:
            failures.append(from_failure(failure, f"{endpoint.host}:{endpoint.port}", False))
    raise failures[0]


def _mode(file: FleetFile, prefix: str = "") -> str:
    try:
        info = _ask(file, prefix, "INFO", "server")
        return str(info.get("server_mode") or info.get("redis_mode"))
    except UnreadError as error:
        # A sentinel refuses the password that is meant for its primary.
        if error.kind is ErrorKind.AUTH and not prefix and _mode(file, "sentinel_") == "sentinel":
            return "sentinel"
        if error.kind is ErrorKind.DENIED or prefix:
            return "sharded"
        raise


def detect(file: FleetFile) -> FleetFile:
    """Fills in the mode and the primary's name, by asking the servers where the file leaves them out. Blocks."""
    servers = dict(file.servers)
    if not servers["mode"] and servers.keys() & {"master_name", "sentinel_user", "sentinel_password"}:
        servers["mode"] = "sentinel"
    elif not servers["mode"]:
        servers["mode"] = _mode(file)
    if servers["mode"] == "sentinel" and "master_name" not in servers:
        names = list(_ask(file, "sentinel_", "SENTINEL MASTERS"))
        require(len(names) == 1, f"set master_name; the sentinels watch {names}")
        servers["master_name"] = names[0]
    return replace(file, servers=servers)


def connect(api: Any, file: FleetFile) -> list[Any]:
    """One client for each shard, for a file that has been through `detect`."""
    first = file.endpoints[0]
    if file.servers["mode"] == "cluster":
        require(first.database == 0, "this client cannot use a database number in a cluster", ErrorKind.UNSUPPORTED)
        nodes = [api.cluster.ClusterNode(endpoint.host, endpoint.port) for endpoint in file.endpoints]
        try:
            return [api.RedisCluster(startup_nodes=nodes, require_full_coverage=False, **_options(api, file, first))]
        except CONNECTION_FAILURES as failure:
            raise from_failure(failure.__cause__ or failure, "the cluster", False) from failure
    if file.servers["mode"] == "sentinel":
        sentinels = api.sentinel.Sentinel(
            [(endpoint.host, endpoint.port) for endpoint in file.endpoints],
            sentinel_kwargs=_options(api, file, first, "sentinel_"),
            **_options(api, file, replace(first, user=None, password=None)),
        )
        return [sentinels.master_for(file.servers["master_name"], db=first.database)]
    return [_one_server(api, file, endpoint) for endpoint in file.endpoints]
