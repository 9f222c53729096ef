package org.unreadconsole.client;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** One command for one shard, and in time its reply. */
final class Call {
    final int shard;
    /** Null for a plain read. */
    final Script script;
    final List<String> keys = new ArrayList<>();
    final List<String> arguments;
    boolean withSource;
    /** Whether it goes to the server module's command in place of the script. */
    boolean byModule;
    /** A Long, bytes, null, an UnreadException, or a List of those. */
    Object reply;

    private final String plainName;

    Call(int shard, Script script, List<String> keys, List<String> arguments) {
        this.shard = shard;
        this.script = script;
        this.keys.addAll(keys);
        this.arguments = new ArrayList<>(arguments);
        plainName = null;
    }

    Call(int shard, Script script, String key, List<String> arguments) {
        this(shard, script, Collections.singletonList(key), arguments);
    }

    /** A read that is no script. */
    Call(String name, String... arguments) {
        shard = 0;
        script = null;
        this.arguments = Arrays.asList(arguments);
        plainName = name;
    }

    /** This call of a list script, marked as a second try. */
    Call again() {
        Call again = new Call(shard, script, keys, arguments);
        again.arguments.set(0, arguments.get(0) + "again\0");
        return again;
    }

    /** Takes the reply to a second try. A list that it refused keeps the first try's failure. */
    void settle(Object second) {
        Object first = reply;
        if (second instanceof List) {
            reply = ((List<?>) second).stream().map(one -> one instanceof UnreadException ? first : one)
                    .collect(Collectors.toList());
        }
    }

    boolean writes() {
        return script != null && script.writes;
    }

    String name() {
        return script == null ? plainName : byModule ? "UR." + script : withSource ? "EVAL" : "EVALSHA";
    }

    /** About how many bytes it takes. */
    int size() {
        int bytes = 64;
        for (List<String> words : Arrays.asList(keys, arguments)) {
            for (String word : words) {
                bytes += word.length() + 7;
            }
        }
        return bytes;
    }

    /** Where the first key is among {@link #words}. */
    int firstKeyAt() {
        return byModule ? 1 : 2;
    }

    /** What follows the name. */
    byte[][] words() {
        List<String> words = new ArrayList<>(2 + keys.size() + arguments.size());
        if (script != null && !byModule) {
            words.add(withSource ? script.source : script.digest);
        }
        if (script != null) {
            words.add(Integer.toString(keys.size()));
        }
        words.addAll(keys);
        words.addAll(arguments);
        byte[][] arrays = new byte[words.size()][];
        Arrays.setAll(arrays, i -> Bytes.array(words.get(i)));
        return arrays;
    }

    boolean failed() {
        return reply instanceof UnreadException;
    }

    List<?> list() {
        return (List<?>) value(reply);
    }

    /** One list's part of the reply. A failure of the whole call, or a count alone, stands for each list. */
    Object replyOf(int position) {
        return reply instanceof List ? ((List<?>) reply).get(position) : reply;
    }

    static Object value(Object reply) {
        if (reply instanceof UnreadException) {
            throw (UnreadException) reply;
        }
        return reply;
    }
}
