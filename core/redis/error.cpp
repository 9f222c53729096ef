#include "redis/error.h"

#include "redis/text.h"
#include "words/common.h"
#include "words/scripts.h"

#include <array>

namespace unread {
namespace {

struct ReplyPattern {
    std::string_view marker;
    ErrorKind kind;
    std::optional<words::Wording<0>> explanation{}; ///< Replaces the server's words.
    Cause cause = Cause::Other;
};

// Redis 6.2 wraps errors that a script raises, so the markers may stand anywhere in the text.
constexpr std::array replyPatterns{
    ReplyPattern{"OOM command not allowed", ErrorKind::OutOfMemory,
                 WORDING("serverFull", "the server is past maxmemory and refuses writes; run a cleanup or raise it")},
    ReplyPattern{"NOAUTH", ErrorKind::Auth, WORDING("needsPassword", "the server needs a password"), Cause::Password},
    ReplyPattern{"WRONGPASS", ErrorKind::Auth,
                 WORDING("passwordRefused", "the server refused the user name or password"), Cause::Password},
    ReplyPattern{"without any password configured", ErrorKind::Auth,
                 WORDING("passwordUnwanted", "a password was given, but the server has none")},
    ReplyPattern{"NOPERM", ErrorKind::Denied},
    ReplyPattern{"can't run this command", ErrorKind::Denied},
    ReplyPattern{"can't access at least one of the keys", ErrorKind::Denied},
    ReplyPattern{"ACL failure", ErrorKind::Denied},
    ReplyPattern{"unknown command", ErrorKind::Denied},
    ReplyPattern{"nknown subcommand", ErrorKind::Denied},
    ReplyPattern{"WRONGTYPE", ErrorKind::WrongType},
    ReplyPattern{"LOADING ", ErrorKind::Unreachable, WORDING("serverLoading", "the server is still loading its data"),
                 Cause::Loading},
    ReplyPattern{"BUSY ", ErrorKind::Unreachable, WORDING("serverBusy", "the server is busy running a script")},
    ReplyPattern{"max number of clients", ErrorKind::Unreachable,
                 WORDING("tooManyClients", "the server has reached maxclients")},
    ReplyPattern{"MASTERDOWN", ErrorKind::Unreachable,
                 WORDING("primaryLost", "the server is a replica that has lost its primary")},
    ReplyPattern{"in protected mode", ErrorKind::Auth,
                 WORDING("protectedMode", "the server is in protected mode; give it a password")},
    ReplyPattern{"CLUSTERDOWN", ErrorKind::Unreachable, WORDING("clusterDown", "the cluster is down")},
    ReplyPattern{"TRYAGAIN", ErrorKind::Unreachable, words::slotMigrating},
    ReplyPattern{
        "CROSSSLOT", ErrorKind::Unsupported,
        WORDING("crossSlot",
                "the server takes only keys of one slot in a command; with [keys], put {<user>} in every template"),
        Cause::CrossSlot},
    ReplyPattern{"You can't write against a read only", ErrorKind::Unreachable,
                 WORDING("readOnlyReplica", "the server is a read-only replica"), Cause::Replica},
    ReplyPattern{"MISCONF ", ErrorKind::Server,
                 WORDING("cannotSave", "the server refuses writes because it cannot save to disk (MISCONF)"),
                 Cause::WritesRefused},
    ReplyPattern{"NOREPLICAS ", ErrorKind::Server,
                 WORDING("tooFewReplicas", "the server refuses writes because it has too few replicas (NOREPLICAS)"),
                 Cause::WritesRefused},
};

// Our scripts' own errors quote key names, which could hold any marker above, so they are matched first.
constexpr std::array scriptPatterns{
    ReplyPattern{"WRONGTYPE key ", ErrorKind::WrongType}, ReplyPattern{"DAMAGED ", ErrorKind::Damaged},
    ReplyPattern{"MISMATCH ", ErrorKind::Mismatch},       ReplyPattern{"BADARG ", ErrorKind::InvalidInput},
    ReplyPattern{"UNSUPPORTED ", ErrorKind::Unsupported}, ReplyPattern{"CLOCKAHEAD ", ErrorKind::ClockAhead},
};

} // namespace

Error Error::at(const std::string& address) const {
    Error placed = leadingTo(kind_, words::at(address, phrase_));
    placed.server_ = server_.empty() ? address : server_;
    return placed;
}

Error Error::leadingTo(ErrorKind kind, Phrase phrase) const {
    Error next(kind, std::move(phrase), cause_);
    next.server_ = server_;
    return next;
}

void requireInput(bool holds, const Phrase& complaint) {
    if (!holds) {
        throw Error(ErrorKind::InvalidInput, complaint);
    }
}

Error unknownName(std::string_view noun, std::string_view word, std::span<const std::string_view> choices) {
    return {ErrorKind::InvalidInput, WORDING("unknownChoice", "unknown %1 %2; use one of: %3")(
                                         noun, inQuotes(word), words::joined(choices, words::comma))};
}

Error errorFromReply(std::string_view address, std::string_view reply) {
    const auto from = [&](const Error& error) { return address.empty() ? error : error.at(std::string(address)); };
    for (const auto& pattern : scriptPatterns) {
        if (reply.starts_with(pattern.marker)) {
            return from({pattern.kind, words::fromScript(printable(reply.substr(reply.find(' ') + 1)))});
        }
    }
    // An unknown command's error repeats its arguments, and those of AUTH are secret.
    reply = reply.substr(0, reply.find(", with args beginning with"));
    for (const auto& pattern : replyPatterns) {
        if (reply.find(pattern.marker) != std::string_view::npos) {
            return from({pattern.kind, pattern.explanation ? *pattern.explanation : Phrase::verbatim(printable(reply)),
                         pattern.cause});
        }
    }
    return from({ErrorKind::Server, printable(reply)});
}

} // namespace unread
