package org.unreadconsole.client;

import io.lettuce.core.AbstractRedisClient;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.codec.ByteArrayCodec;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs without Jedis on the class path. */
class LettuceDriver extends Driver {
    private final ClientResources threads = ClientResources.create();
    private AbstractRedisClient last;

    /** Takes no arguments. */
    public static void main(String[] arguments) throws Exception {
        new LettuceDriver().serve();
    }

    private RedisClient client(String host, int port) {
        return RedisClient.create(threads, RedisURI.create(host, port));
    }

    @Override
    Object connect(String mode, Endpoint server) {
        RedisURI uri = RedisURI.create(mode.equals("sentinel") ? "redis-sentinel://data-pw@" + server + "#push"
                : "redis://" + (server.user == null ? "" : server.user + ":" + server.password + "@") + server);
        last = mode.equals("cluster") ? RedisClusterClient.create(threads, uri) : RedisClient.create(threads, uri);
        return mode.equals("connection") ? ((RedisClient) last).connect() : last;
    }

    @Override
    void shutDown() {
        last.shutdown();
    }

    @Override
    BiConsumer<String, String> bare(String host, int port) {
        RedisCommands<byte[], byte[]> server = client(host, port).connect(ByteArrayCodec.INSTANCE).sync();
        return (user, id) ->
                server.evalsha(Script.RECORD.digest, ScriptOutputType.INTEGER, bareKeys(user), bareArguments(id));
    }

    @Override
    BiConsumer<String, String> bits(String host, int port) {
        StatefulRedisConnection<String, String> server = client(host, port).connect();
        return (user, id) -> {
            if (forEachBit(server, i -> server.async().getbit("bf:" + user, offset(id, i))).contains(0L)) {
                forEachBit(server, i -> server.async().setbit("bf:" + user, offset(id, i), 1));
                server.sync().incr("cnt:" + user);
            }
        };
    }

    private static List<Long> forEachBit(StatefulRedisConnection<?, ?> server, IntFunction<RedisFuture<Long>> command) {
        server.setAutoFlushCommands(false);
        List<RedisFuture<Long>> replies = IntStream.range(0, 14).mapToObj(command).collect(Collectors.toList());
        server.flushCommands();
        server.setAutoFlushCommands(true);
        return replies.stream().map(reply -> reply.toCompletableFuture().join()).collect(Collectors.toList());
    }
}
