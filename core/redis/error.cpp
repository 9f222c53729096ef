#include "redis/error.h"

#include "redis/text.h"

#include <array>

namespace unread {
namespace {

struct ReplyPattern {
    std::string_view marker;
    ErrorKind kind;
    std::string_view explanation; ///< Replaces the server's words, unless it is empty.
    Cause cause = Cause::Other;
};

constexpr std::string_view fullServer = "the server is past maxmemory and refuses writes; run a cleanup or raise it";

// Redis 6.2 wraps errors that a script raises, so the markers may stand anywhere in the text.
constexpr std::array replyPatterns{
    ReplyPattern{"OOM command not allowed", ErrorKind::OutOfMemory, fullServer},
    ReplyPattern{"NOAUTH", ErrorKind::Auth, "the server needs a password", Cause::Password},
    ReplyPattern{"WRONGPASS", ErrorKind::Auth, "the server refused the user name or password", Cause::Password},
    ReplyPattern{"without any password configured", ErrorKind::Auth, "a password was given, but the server has none"},
    ReplyPattern{"NOPERM", ErrorKind::Denied, ""},
    ReplyPattern{"can't run this command", ErrorKind::Denied, ""},
    ReplyPattern{"can't access at least one of the keys", ErrorKind::Denied, ""},
    ReplyPattern{"ACL failure", ErrorKind::Denied, ""},
    ReplyPattern{"unknown command", ErrorKind::Denied, ""},
    ReplyPattern{"nknown subcommand", ErrorKind::Denied, ""},
    ReplyPattern{"WRONGTYPE", ErrorKind::WrongType, ""},
    ReplyPattern{"LOADING ", ErrorKind::Unreachable, "the server is still loading its data", Cause::Loading},
    ReplyPattern{"BUSY ", ErrorKind::Unreachable, "the server is busy running a script"},
    ReplyPattern{"max number of clients", ErrorKind::Unreachable, "the server has reached maxclients"},
    ReplyPattern{"MASTERDOWN", ErrorKind::Unreachable, "the server is a replica that has lost its primary"},
    ReplyPattern{"in protected mode", ErrorKind::Auth, "the server is in protected mode; give it a password"},
    ReplyPattern{"CLUSTERDOWN", ErrorKind::Unreachable, "the cluster is down"},
    ReplyPattern{"TRYAGAIN", ErrorKind::Unreachable, "the slot is still migrating"},
    ReplyPattern{"CROSSSLOT", ErrorKind::Unsupported,
                 "the server takes only keys of one slot in a command; with [keys], put {<user>} in every template",
                 Cause::CrossSlot},
    ReplyPattern{"You can't write against a read only", ErrorKind::Unreachable, "the server is a read-only replica",
                 Cause::Replica},
    ReplyPattern{"MISCONF ", ErrorKind::Server, "the server refuses writes because it cannot save to disk (MISCONF)",
                 Cause::WritesRefused},
    ReplyPattern{"NOREPLICAS ", ErrorKind::Server,
                 "the server refuses writes because it has too few replicas (NOREPLICAS)", Cause::WritesRefused},
};

// Our scripts' own errors quote key names, which could hold any marker above, so they are matched first.
constexpr std::array scriptPatterns{
    ReplyPattern{"WRONGTYPE key ", ErrorKind::WrongType, ""},
    ReplyPattern{"DAMAGED ", ErrorKind::Damaged, ""},
    ReplyPattern{"CLOCK ", ErrorKind::ClockAhead, ""},
    ReplyPattern{"BADARG ", ErrorKind::InvalidInput, ""},
};

} // namespace

Error errorFromReply(std::string_view address, std::string_view reply) {
    const std::string prefix = address.empty() ? "" : std::string(address) + ": ";
    for (const auto& pattern : scriptPatterns) {
        if (reply.starts_with(pattern.marker)) {
            return {pattern.kind, prefix + printable(reply.substr(reply.find(' ') + 1))};
        }
    }
    // An unknown command's error repeats its arguments, and those of AUTH are secret.
    reply = reply.substr(0, reply.find(", with args beginning with"));
    for (const auto& pattern : replyPatterns) {
        if (reply.find(pattern.marker) != std::string_view::npos) {
            return {pattern.kind, prefix + printable(pattern.explanation.empty() ? reply : pattern.explanation),
                    pattern.cause};
        }
    }
    return {ErrorKind::Server, prefix + printable(reply)};
}

} // namespace unread
