package org.unreadconsole.client;

import java.util.List;
import java.util.stream.Collectors;
import redis.clients.jedis.JedisShardInfo;
import redis.clients.jedis.ShardedJedis;

/** A service on the ShardedJedis of Jedis 2, which puts a list's set and its counter on different shards. */
final class ShardedDriver extends LettuceDriver {
    /** Takes no arguments. */
    public static void main(String[] arguments) throws Exception {
        new ShardedDriver().serve();
    }

    @Override
    Moving.OwnCode ownCode(List<Endpoint> servers) {
        ShardedJedis jedis = new ShardedJedis(servers.stream()
                .map(one -> new JedisShardInfo(one.host, one.port, 10_000)).collect(Collectors.toList()));
        return new Moving.OwnCode() {
            @Override
            public Recorded record(String user, String type, String id) {
                if (jedis.sadd("unread:" + user + ":" + type, id) == 0) {
                    return new Recorded(false, count(user, type));
                }
                long count = jedis.incr("cnt:" + user + ":" + type);
                jedis.expire("unread:" + user + ":" + type, 7200);
                jedis.expire("cnt:" + user + ":" + type, 7200);
                return new Recorded(true, count);
            }

            @Override
            public long count(String user, String type) {
                String count = jedis.get("cnt:" + user + ":" + type);
                return count == null ? 0 : Long.parseLong(count);
            }

            @Override
            public void markRead(String user, String type) {
                jedis.del("cnt:" + user + ":" + type);
                jedis.del("unread:" + user + ":" + type);
            }
        };
    }
}
