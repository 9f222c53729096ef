package org.unreadconsole.client;

import java.time.Instant;

/** One message of a batch. */
public final class Message {
    final String user;
    final String type;
    final String id;
    final String time;

    /** A message of this moment. */
    public Message(String user, String type, String id) {
        this(Bytes.ofText(user), Bytes.ofText(type), Bytes.ofText(id), "");
    }

    /** The same, for names that are not text. */
    public Message(byte[] user, byte[] type, byte[] id) {
        this(Bytes.of(user), Bytes.of(type), Bytes.of(id), "");
    }

    private Message(String user, String type, String id, String time) {
        this.user = user;
        this.type = type;
        this.id = id;
        this.time = time;
    }

    /** The same message, as one that happened then. */
    public Message at(Instant when) {
        return new Message(user, type, id, Long.toString(when.toEpochMilli()));
    }
}
