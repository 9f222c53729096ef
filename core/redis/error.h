#pragma once

#include "words/phrase.h"
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

namespace unread {

enum class ErrorKind {
    InvalidInput,   ///< A bad argument, URL or file. Nothing was sent.
    Unreachable,    ///< No answer, and nothing was changed. Safe to try again.
    OutcomeUnknown, ///< A write was sent and its reply never came. It may have been applied.
    Auth,           ///< The password, user or certificate was refused.
    Denied,         ///< The server's ACL or configuration blocks the command.
    ReadOnly,       ///< The fleet is marked read-only.
    OutOfMemory,    ///< The server is past maxmemory. Nothing was changed.
    WrongType,      ///< A key holds another Redis type than its name promises.
    Damaged,        ///< A value is malformed, or in a later format. It was left alone.
    ClockAhead,     ///< An event's time is more than five minutes ahead of the server's clock.
    Protocol,       ///< The peer does not speak the Redis protocol.
    Server,         ///< Any other error reply.
    Unsupported,    ///< This kind of fleet cannot do that.
    Busy,           ///< Somebody else holds the lease or the job.
    Storage,        ///< A local file or database cannot be used.
    Cancelled,
    Mismatch, ///< The servers contradict the fleet's settings. Nothing was changed.
    Internal, ///< An exception that is not an Error, such as running out of memory here.
};

/// What lies behind an error, where callers act on more than its kind.
enum class Cause : std::uint8_t {
    Other,
    Closed,        ///< The peer closed the connection.
    CrossSlot,     ///< The server takes only keys of one slot in a command.
    Proxy,         ///< The address is a proxy, which does not pass this command on.
    Replica,       ///< The server is a replica, so the write did not run.
    WritesRefused, ///< The server takes no writes until it can save, or has enough replicas.
    Timeout,
    Loading,   ///< The server is still reading its data from disk.
    Password,  ///< The server wants a password, or another one.
    Overtaken, ///< Somebody else changed it since it was read, so nothing was written.
    OwnCode,   ///< The service's own code has thrown an exception of its own.
};

/// The one exception type of the library. Its message names the cause and never holds a password.
class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, Phrase phrase, Cause cause = Cause::Other)
        : std::runtime_error(phrase.english()), kind_(kind), cause_(cause), phrase_(std::move(phrase)) {}
    Error(ErrorKind kind, const std::string& message, Cause cause = Cause::Other)
        : Error(kind, Phrase::verbatim(message), cause) {}

    [[nodiscard]] ErrorKind kind() const noexcept { return kind_; }
    [[nodiscard]] Cause cause() const noexcept { return cause_; }
    /// what(), as a code and its arguments.
    [[nodiscard]] const Phrase& phrase() const noexcept { return phrase_; }
    /// The same error, with the address that it came from before its message.
    [[nodiscard]] Error at(const std::string& address) const;
    /// What at() was first given. Empty for an error that no server had a part in.
    [[nodiscard]] const std::string& server() const noexcept { return server_; }
    /// Another error that this one has led to, with the same cause and server.
    [[nodiscard]] Error leadingTo(ErrorKind kind, Phrase phrase) const;

private:
    ErrorKind kind_;
    Cause cause_;
    Phrase phrase_;
    std::string server_;
};

/// Throws InvalidInput unless the condition holds.
void requireInput(bool holds, const Phrase& complaint);

/// InvalidInput for a word that is none of the choices.
[[nodiscard]] Error unknownName(std::string_view noun, std::string_view word,
                                std::span<const std::string_view> choices);

/// Translates the text of an error reply from the server at `address`.
[[nodiscard]] Error errorFromReply(std::string_view address, std::string_view reply);

/// One item's value or error, for batches in which a failure must not hide the other items.
template <class T>
class Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    [[nodiscard]] bool ok() const noexcept { return state_.index() == 0; }
    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

    /// Throws the error if there is no value.
    const T& value() const& { return *checked(this); }
    T& value() & { return *checked(this); }
    T value() && { return std::move(*checked(this)); }

private:
    template <class Self>
    static auto* checked(Self* self) {
        if (!self->ok()) {
            throw Error(self->error());
        }
        return &std::get<0>(self->state_);
    }

    std::variant<T, Error> state_;
};

template <>
class Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    [[nodiscard]] bool ok() const noexcept { return !error_; }
    [[nodiscard]] const Error& error() const { return error_.value(); } // NOLINT(bugprone-unchecked-optional-access)

    /// Throws the error if there is one.
    void value() const {
        if (error_) {
            throw Error(*error_);
        }
    }

private:
    std::optional<Error> error_;
};

/// Runs `work`, and returns what it returned or the Error that it threw.
template <class Work>
auto attempt(const Work& work) -> Result<decltype(work())> {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Error& error) {
        return error;
    }
}

} // namespace unread
