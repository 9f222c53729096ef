package org.unreadconsole.client;

import static org.unreadconsole.client.UnreadException.require;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.zip.CRC32;

/** The rules by which a sharded fleet picks a user's shard, as in core/redis/ring.cpp. */
final class Ring {
    private Ring() {}

    static ToIntFunction<String> of(String rule, int shards, List<String> names, List<String> weightTexts) {
        int[] weights = new int[shards];
        Arrays.setAll(weights, i -> weightTexts.isEmpty() ? 1 : Integer.parseInt(weightTexts.get(i)));
        switch (shards == 1 ? "" : rule) {
            case "":
                return user -> 0;
            case "crc32":
                return user -> {
                    CRC32 crc = new CRC32();
                    crc.update(Bytes.array(user));
                    return (int) (crc.getValue() % shards);
                };
            case "modulo":
                return user -> {
                    require(user.matches("[0-9]+"), "with ring = \"modulo\", a user must be a decimal number",
                            ErrorKind.UNSUPPORTED);
                    return new BigInteger(user).mod(BigInteger.valueOf(shards)).intValue();
                };
            case "ketama":
                return ketama(names, weights);
            case "jedis-2.9":
            case "jedis-2.10":
                return jedis(names, weights, Ring::murmur64, rule.equals("jedis-2.9"));
            case "jedis-md5":
                return jedis(names, weights, text -> md5(text).getInt() & 0xFFFFFFFFL, false);
            default:
                throw new UnreadException(ErrorKind.UNSUPPORTED, "this client cannot use ring = \"" + rule + "\"");
        }
    }

    private static ToIntFunction<String> jedis(
            List<String> names, int[] weights, ToLongFunction<String> position, boolean namesWeights) {
        TreeMap<Long, Integer> points = new TreeMap<>();
        for (int shard = 0; shard < weights.length; shard++) {
            String prefix = names.isEmpty() ? "SHARD-" + shard + "-NODE-"
                    : names.get(shard) + "*" + (namesWeights ? Integer.toString(weights[shard]) : "");
            for (int point = 0; point < 160 * weights[shard]; point++) {
                points.put(position.applyAsLong(prefix + point), shard);
            }
        }
        return circle(points, position);
    }

    private static ToIntFunction<String> ketama(List<String> names, int[] weights) {
        TreeMap<Long, Integer> points = new TreeMap<>();
        float total = Arrays.stream(weights).sum(); // twemproxy counts a shard's points in single precision.
        for (int shard = 0; shard < weights.length; shard++) {
            for (int digest = 0; digest < (int) (weights[shard] / total * 160 / 4 * weights.length); digest++) {
                for (ByteBuffer words = md5(names.get(shard) + "-" + digest); words.hasRemaining(); ) {
                    points.putIfAbsent(words.getInt() & 0xFFFFFFFFL, shard);
                }
            }
        }
        return circle(points, user -> user.chars().reduce(0x84222325, (hash, c) -> (hash ^ (byte) c) * 0x1B3)
                & 0xFFFFFFFFL);
    }

    private static ToIntFunction<String> circle(TreeMap<Long, Integer> points, ToLongFunction<String> position) {
        return user -> {
            Map.Entry<Long, Integer> next = points.ceilingEntry(position.applyAsLong(user));
            return (next == null ? points.firstEntry() : next).getValue();
        };
    }

    private static ByteBuffer md5(String bytes) {
        return ByteBuffer.wrap(Bytes.digest("MD5", bytes)).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** MurmurHash64A with Jedis's seed. */
    private static long murmur64(String bytes) {
        final long multiplier = 0xC6A4A7935BD1E995L;
        long hash = 0x1234ABCD ^ bytes.length() * multiplier;
        for (int start = 0; start < bytes.length(); start += 8) {
            long word = 0;
            for (int i = Math.min(start + 8, bytes.length()) - 1; i >= start; i--) {
                word = word << 8 | bytes.charAt(i);
            }
            if (start + 8 <= bytes.length()) {
                word *= multiplier;
                word = (word ^ word >>> 47) * multiplier;
            }
            hash = (hash ^ word) * multiplier;
        }
        hash = (hash ^ hash >>> 47) * multiplier;
        return hash ^ hash >>> 47;
    }
}
