package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.hasCode;
import static org.unreadconsole.client.UnreadException.require;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** A fleet's shards. */
final class Servers {
    private final List<Server> shards = new ArrayList<>();
    private volatile boolean closing;

    private Servers() {}

    private static List<Server.Library> libraries() {
        List<Server.Library> found = new ArrayList<>();
        if (isThere("redis.clients.jedis.UnifiedJedis")) {
            found.add(new JedisLibrary());
        }
        if (isThere("io.lettuce.core.RedisClient")) {
            found.add(new LettuceLibrary());
        }
        require(!found.isEmpty(), "add Jedis 4 or later, or Lettuce 6 or later, to the project", ErrorKind.UNSUPPORTED);
        return found;
    }

    private static boolean isThere(String className) {
        return Servers.class.getResource("/" + className.replace('.', '/') + ".class") != null;
    }

    static Servers borrowed(Duration timeout, Object... connections) {
        Servers servers = new Servers();
        for (Object connection : connections) {
            for (Server.Library library : libraries()) {
                Server server = library.borrow(connection, timeout);
                if (server != null) {
                    servers.shards.add(server);
                }
            }
        }
        require(connections.length > 0 && servers.size() == connections.length,
                "over() takes a Jedis pool or pooled client, or a Lettuce client or connection, for each shard");
        return servers;
    }

    static Servers of(FleetFile file) {
        Server.Library library = libraries().get(0);
        String mode = file.mode.isEmpty() ? askMode(library, file) : file.mode;
        Servers servers = new Servers();
        if (mode.equals("cluster")) {
            require(file.endpoints.get(0).database == 0, "this client cannot use a database number in a cluster",
                    ErrorKind.UNSUPPORTED);
            servers.shards.add(library.cluster(file));
        } else if (mode.equals("sentinel")) {
            String primary = file.primary.isEmpty() ? askPrimary(library, file) : file.primary;
            servers.shards.add(library.sentinel(file, primary));
        } else {
            file.endpoints.forEach(endpoint -> servers.shards.add(library.single(file, endpoint)));
        }
        return servers;
    }

    /** Gives the call the reply of the first server that has one, or else the last failure. */
    private static Call ask(Server.Library library, FleetFile file, List<Endpoint> endpoints, Call call) {
        for (Endpoint endpoint : endpoints) {
            Server server = library.single(file, endpoint.withoutDatabase());
            server.send(server.nodeOf(call), Collections.singletonList(call)).run();
            server.close();
            if (!call.failed()) {
                break;
            }
        }
        return call;
    }

    private static String askMode(Server.Library library, FleetFile file) {
        Call info = ask(library, file, file.endpoints, new Call("INFO", "server"));
        if (info.failed() && file.endpoints.get(0).password != null) {
            // A sentinel refuses the password that is meant for its primary, and Lettuce does not always say so.
            Call other = ask(library, file, file.sentinels, new Call("INFO", "server"));
            info = !other.failed() && ((String) other.reply).contains("_mode:sentinel") ? other : info;
        }
        String text = hasCode(info.reply, "NOPERM") ? "" : (String) Call.value(info.reply);
        return text.contains("_mode:cluster") ? "cluster" : text.contains("_mode:sentinel") ? "sentinel" : "sharded";
    }

    private static String askPrimary(Server.Library library, FleetFile file) {
        List<?> primaries = ask(library, file, file.sentinels, new Call("SENTINEL", "MASTERS")).list();
        require(primaries.size() == 1, "set master_name; the sentinels watch " + primaries.size() + " primaries");
        return Bytes.text((String) ((List<?>) primaries.get(0)).get(1));
    }

    int size() {
        return shards.size();
    }

    /** Names the node to which that call goes, and its shard. */
    String placeOf(Call call) {
        return call.shard + " " + shards.get(call.shard).nodeOf(call);
    }

    boolean failsOver(int shard) {
        return shards.get(shard).failsOver();
    }

    /** Gives each call its reply. Sends one again only if it certainly changed nothing. */
    List<Call> run(List<Call> calls, long retryMillis) {
        exchange(calls);
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(retryMillis);
        long delay = 0;
        for (List<Call> again = calls; ; exchange(again)) {
            // What a closed connection left undone goes over a new one, and then another only if that brought replies.
            boolean advances = again == calls || !again.stream().allMatch(Call::failed);
            again = again.stream().filter(call -> mayPass(call) || advances && wasCutOff(call))
                    .collect(Collectors.toList());
            if (again.isEmpty()) {
                return calls;
            }
            boolean late = System.nanoTime() + delay - deadline >= 0 || closing
                    || Thread.currentThread().isInterrupted();
            LockSupport.parkNanos(late ? 0 : delay);
            delay = Math.min(200_000_000, delay * 2 + 10_000_000);
            // Also when it is too late for these calls, or the next ones would go the same way.
            again.stream().filter(call -> !closing).map(call -> shards.get(call.shard)).distinct()
                    .forEach(Server::refresh);
            if (late) {
                return calls;
            }
        }
    }

    private static boolean wasCutOff(Call call) {
        return UnreadException.hasKind(call.reply, ErrorKind.UNREACHABLE) && hasCode(call.reply, "")
                && !((UnreadException) call.reply).isTimeout();
    }

    private boolean mayPass(Call call) {
        return hasCode(call.reply, "MOVED", "ASK", "TRYAGAIN", "CLUSTERDOWN", "READONLY")
                || UnreadException.hasKind(call.reply, ErrorKind.UNREACHABLE) && failsOver(call.shard);
    }

    private void exchange(List<Call> calls) {
        // Threads that take connections in one order cannot deadlock on bounded pools.
        Map<String, Pipeline> pipelines = new TreeMap<>();
        for (Call call : calls) {
            Server server = shards.get(call.shard);
            String node = server.nodeOf(call);
            pipelines.computeIfAbsent(call.shard + " " + node, key -> new Pipeline(server, node)).unsent.add(call);
        }
        while (!pipelines.isEmpty()) {
            pipelines.values().forEach(Pipeline::sendFlight);
            pipelines.values().forEach(Pipeline::receiveFlight);
            pipelines.values().removeIf(pipeline -> pipeline.unsent.isEmpty());
        }
    }

    void stopConnecting() {
        closing = true;
        shards.forEach(Server::stopConnecting);
    }

    void close() {
        shards.forEach(Server::close);
    }
}
