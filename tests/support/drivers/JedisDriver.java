package org.unreadconsole.client;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.function.BiConsumer;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisCluster;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPooled;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.util.Pool;

/** Runs without Lettuce on the class path. */
final class JedisDriver extends Driver {
    private final Deque<Jedis> borrowed = new ArrayDeque<>();
    private Pool<Jedis> pool;

    /** Takes no arguments. */
    public static void main(String[] arguments) throws Exception {
        new JedisDriver().serve();
    }

    @Override
    Object connect(String mode, Endpoint server) {
        HostAndPort place = new HostAndPort(server.host, server.port);
        JedisClientConfig login =
                DefaultJedisClientConfig.builder().user(server.user).password(server.password).build();
        if (mode.equals("cluster")) {
            return new JedisCluster(Collections.singleton(place), login, 5, Duration.ofSeconds(10),
                    new GenericObjectPoolConfig<>());
        }
        if (mode.equals("client")) {
            return pooledClient(server.host, server.port);
        }
        pool = mode.equals("sentinel")
                ? new JedisSentinelPool("push", Collections.singleton(place.toString()), "data-pw")
                : new JedisPool(place, login);
        return pool;
    }

    @Override
    void borrow() {
        borrowed.push(pool.getResource());
    }

    @Override
    void giveBack() {
        borrowed.pop().close();
    }

    /** RedisClient has taken the place of JedisPooled in later versions. */
    private static Object pooledClient(String host, int port) {
        try {
            return Class.forName("redis.clients.jedis.RedisClient").getMethod("create", String.class, int.class)
                    .invoke(null, host, port);
        } catch (ReflectiveOperationException older) {
            return new JedisPooled(host, port);
        }
    }

    @Override
    BiConsumer<String, String> bare(String host, int port) {
        JedisPooled server = new JedisPooled(host, port);
        byte[] digest = Bytes.array(Script.RECORD.digest);
        return (user, id) -> server.evalsha(digest, Arrays.asList(bareKeys(user)), Arrays.asList(bareArguments(id)));
    }

    @Override
    BiConsumer<String, String> bits(String host, int port) {
        Jedis server = new Jedis(host, port);
        return (user, id) -> {
            Pipeline pipeline = server.pipelined();
            for (int i = 0; i < 14; i++) {
                pipeline.getbit("bf:" + user, offset(id, i));
            }
            if (pipeline.syncAndReturnAll().contains(false)) {
                for (int i = 0; i < 14; i++) {
                    pipeline.setbit("bf:" + user, offset(id, i), true);
                }
                pipeline.sync();
                server.incr("cnt:" + user);
            }
        };
    }
}
