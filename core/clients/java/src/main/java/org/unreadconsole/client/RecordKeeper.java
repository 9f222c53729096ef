package org.unreadconsole.client;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A writer's copy of a fleet's record, which it puts back on shards that have lost it. For one thread at a time. */
final class RecordKeeper {
    private final String layout;
    private final String oldLayout;
    /** As keep_record.lua gives it. */
    private List<?> record = Arrays.asList("newer", 0L, 0L, "", "", "", "", 0L, "yes");

    RecordKeeper(String layout, String oldLayout) {
        this.layout = layout;
        this.oldLayout = oldLayout;
    }

    /** 0 while it has none. */
    long published() {
        return (Long) record.get(2);
    }

    String phase() {
        return (String) record.get(5);
    }

    List<String> shares() {
        return Bytes.items((String) record.get(6));
    }

    boolean repeats() {
        return (Long) record.get(7) == 1;
    }

    /** "yes", "no" or "perhaps". */
    String oldWasCopied() {
        return (String) record.get(8);
    }

    /** What the shard held, or "" if it did not say. */
    static String held(Call call) {
        return call.failed() ? "" : (String) call.list().get(0);
    }

    /** Takes the latest copy from under that key. Gives each shard's answer. */
    List<Call> keep(Servers servers, String key, boolean restores) {
        List<Call> looks = new ArrayList<>();
        for (int shard = 0; shard < servers.size(); shard++) {
            looks.add(call(shard, key, (String) record.get(3)));
        }
        servers.run(looks, 100).stream().filter(look -> held(look).equals("newer")).<List<?>>map(Call::list)
                .max(Comparator.<List<?>>comparingLong(copy -> (Long) copy.get(1))
                        .thenComparingLong(copy -> (Long) copy.get(2)))
                .ifPresent(latest -> record = latest);
        List<Call> writes = new ArrayList<>();
        for (Call look : looks) {
            if (restores && published() > 0 && (held(look).equals("older") || held(look).equals("none"))) {
                writes.add(call(look.shard, key, (String) record.get(4)));
            }
        }
        servers.run(writes, 0);
        return looks;
    }

    private Call call(int shard, String key, String ours) {
        String place = key.equals("ur:fleet") ? " shard=" + (shard + 1) : "";
        return new Call(shard, Script.KEEP_RECORD, key, Arrays.asList(layout + place, ours, oldLayout));
    }
}
