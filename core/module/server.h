#pragma once

#include "unread/schemes/clock.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

// What the module needs of the server that has loaded it. Only server.cpp calls the module API.
namespace unread::module {

// The server's own objects.
struct Context;
struct String;
struct OpenKey;

using Handler = int (*)(Context* context, String** words, int count);

/// Gives false if the server lacks a function, or has this module already.
[[nodiscard]] bool start(Context* context, const char* name, int version);
/// The command's first argument is its number of keys, and those follow.
[[nodiscard]] bool addCommand(Context* context, const char* name, Handler handler, const char* flags);
/// Runs a command, and gives the texts of its reply with a line break after each. Empty if the server lacks it.
std::string ask(Context* context, const char* command, std::initializer_list<std::string_view> arguments);
void logWarning(Context* context, const char* text);

/// A string of the server's. Whoever gave it keeps it alive.
class Word {
public:
    explicit Word(String* string) : string_(string) {}

    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] String* handle() const { return string_; }

private:
    String* string_;
};

/// A string that the module must give back. It may be missing.
class OwnedWord {
public:
    explicit OwnedWord(String* string = nullptr);
    explicit OwnedWord(std::string_view text);

    explicit operator bool() const { return string_ != nullptr; }
    [[nodiscard]] Word word() const { return Word(string_.get()); }

private:
    std::unique_ptr<String, void (*)(String*)> string_;
};

/// The server, for the time of one command.
class Server {
public:
    explicit Server(Context* context) : context_(context) {}

    /// If the server only wants to know where the command's keys are, tells it and gives true.
    [[nodiscard]] bool namesKeys(std::size_t first, std::size_t count) const;
    [[nodiscard]] static Timestamp now();
    [[nodiscard]] bool has(Word key) const;

    /// The connection that has sent the command, and the name of its ACL user.
    [[nodiscard]] std::uint64_t caller() const;
    [[nodiscard]] OwnedWord userName() const;
    /// Whether that user may run the command. Empty before Redis 7, which cannot tell.
    [[nodiscard]] static std::optional<bool> allows(Word user, std::span<String*> command);
    /// What ACL GETUSER says of them.
    [[nodiscard]] std::string describe(Word user) const;

    void replyNil() const;
    void reply(std::int64_t number) const;
    void reply(std::string_view text) const;
    /// That many replies must follow.
    void replyArray(std::size_t size) const;

private:
    friend class Hash;

    Context* context_;
};

/// A key that holds a hash, or nothing yet. Each change reaches replicas and listeners as the plain command.
/// Only one may exist at a time, since a change through one would leave another pointing at freed memory.
class Hash {
public:
    using Fields = std::vector<std::pair<std::string, std::string>>;
    enum class Access : std::uint8_t { Read, Write };

    Hash(const Server& server, Word key, Access access);
    Hash(const Hash&) = delete;
    Hash& operator=(const Hash&) = delete;
    ~Hash() { close(); }

    /// If not, nothing else may be called.
    [[nodiscard]] bool isHashOrMissing() const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] OwnedWord get(Word name) const;
    [[nodiscard]] Fields all();
    [[nodiscard]] Fields sample(int count);
    /// Empty if it is missing, or never ends.
    [[nodiscard]] std::optional<Millis> lifetime() const;

    void set(Word name, std::string_view value);
    void remove(Word name);
    /// The key must exist.
    void endAt(Timestamp time);

private:
    void open();
    void close();
    template <class... Arguments>
    Fields fieldsFrom(const char* command, const char* format, Arguments... arguments);

    Context* context_;
    Word name_;
    Access access_;
    OpenKey* key_ = nullptr;
    unsigned events_ = 0; ///< A bit for each kind of change that listeners have yet to hear of.
};

} // namespace unread::module
