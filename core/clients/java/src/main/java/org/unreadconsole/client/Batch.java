package org.unreadconsole.client;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts parts, each some lists of one user, into as few script calls as their servers allow. */
final class Batch {
    private static final int KEYS_PER_LIST = 5;

    private final Fleet fleet;
    private final Script script;
    private final List<Call> calls = new ArrayList<>();
    /** For each call, a number for each of its parts. */
    private final Map<Call, List<Integer>> owners = new HashMap<>();
    private final Map<Object, Call> filling = new HashMap<>();

    /** Takes one part's reply or failure. */
    interface ReplyTaker {
        void accept(int owner, int shard, Object reply);
    }

    Batch(Fleet fleet, Script script) {
        this.fleet = fleet;
        this.script = script;
    }

    /** About half a millisecond of a server's time. */
    private int listsPerCall() {
        return script == Script.RECORD ? 48 : script == Script.RETRACT ? 12 : script == Script.COUNTS ? 64 : 1;
    }

    /** Parts of different groups never share a call. Each of the lists gets the same further arguments. */
    void add(int owner, int group, String user, List<String> types, String... more) {
        int shard = fleet.settings.shardOf(user);
        Object place = Arrays.asList(fleet.keepsUsersApart ? user : shard, group);
        Call call = filling.get(place);
        if (call == null || call.keys.size() >= KEYS_PER_LIST * listsPerCall()) {
            call = fleet.emptyCall(script, shard);
            filling.put(place, call);
            owners.put(call, new ArrayList<>());
            calls.add(call);
        }
        for (String type : types) {
            call.keys.addAll(fleet.settings.keys(user, type));
            call.arguments.add(type);
            Collections.addAll(call.arguments, more);
        }
        owners.get(call).add(owner);
    }

    List<Call> run(boolean dated) {
        return fleet.runLists(calls, dated);
    }

    /** After {@link #run}: gives each part's owner its reply or failure. */
    void eachReply(ReplyTaker take) {
        for (Call call : calls) {
            List<Integer> parts = owners.get(call);
            for (int i = 0; i < parts.size(); i++) {
                // The counts of one user come without an array around them.
                boolean bare = script == Script.COUNTS && parts.size() == 1;
                take.accept(parts.get(i), call.shard, bare ? call.reply : call.replyOf(i));
            }
        }
    }
}
