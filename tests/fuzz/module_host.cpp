#include "fuzz/module_host.h"

#include "module/server.h"
#include "unread/schemes/timed_field.h"

#include <cstdarg>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): the server looks for this name.
extern "C" int RedisModule_OnLoad(unread::module::Context* context) noexcept;

namespace unread::module {

struct Context {
    int (*find)(const char* name, void* function);
};
struct String {
    std::string bytes;
};
struct OpenKey {
    std::string name;
    bool writes;
};
struct User {};
struct CallReply {
    std::string text{};
    std::vector<CallReply> elements{};
};

} // namespace unread::module

namespace unread::fuzz {
namespace {

using module::CallReply;
using module::Context;
using module::OpenKey;
using module::String;
using module::User;

struct Running {
    ModuleHost* host = nullptr;
    std::size_t repliesOwed = 1;
    std::size_t replies = 0;
    bool endsWithNil = false;
    bool keyIsOpen = false; ///< For writing.
} running;
std::map<std::string, module::Handler> handlers;

void insist(bool holds) {
    if (!holds) {
        std::abort();
    }
}

ModuleHost::Value* valueOf(const std::string& name) {
    const auto found = running.host->keys.find(name);
    return found == running.host->keys.end() ? nullptr : &found->second;
}

int noteReply(std::size_t elements, bool nil = false) {
    insist(running.repliesOwed > 0);
    running.repliesOwed += elements - 1;
    ++running.replies;
    running.endsWithNil = nil;
    return 0;
}

OpenKey* openKey(Context* /*context*/, String* name, int mode) {
    const bool writes = (mode & 2) != 0;
    insist(!running.keyIsOpen || !writes);
    running.keyIsOpen |= writes;
    return writes || valueOf(name->bytes) != nullptr ? new OpenKey{name->bytes, writes} : nullptr;
}

void closeKey(OpenKey* key) {
    running.keyIsOpen &= key == nullptr || !key->writes;
    delete key;
}

int keyType(OpenKey* key) {
    const auto* value = key != nullptr ? valueOf(key->name) : nullptr;
    return value == nullptr ? 0 : value->isHash ? 3 : 1;
}

// NOLINTBEGIN(cert-dcl50-cpp): the module API has functions that take any number of arguments.
int hashGet(OpenKey* key, int flags, ...) {
    std::va_list arguments;
    va_start(arguments, flags);
    const std::string& name = va_arg(arguments, String*)->bytes;
    auto* value = valueOf(key->name);
    *va_arg(arguments, String**) =
        value != nullptr && value->fields.contains(name) ? new String{value->fields[name]} : nullptr;
    va_end(arguments);
    return 0;
}

int hashSet(OpenKey* key, int flags, ...) {
    std::va_list arguments;
    va_start(arguments, flags);
    const std::string& name = va_arg(arguments, String*)->bytes;
    const String* field = va_arg(arguments, String*);
    va_end(arguments);
    ModuleHost::Value& value = running.host->keys[key->name];
    insist(key->writes && value.isHash);
    if (reinterpret_cast<std::intptr_t>(field) != 1) {
        insist(TimedField::parse(field->bytes).has_value());
        value.fields[name] = field->bytes;
    } else if (value.fields.erase(name); value.fields.empty()) {
        running.host->keys.erase(key->name);
    }
    return 1;
}

/// HGETALL and HRANDFIELD both give every field.
CallReply* callCommand(Context* /*context*/, const char* /*command*/, const char* format, ...) {
    insist(!running.keyIsOpen);
    std::va_list arguments;
    va_start(arguments, format);
    const auto* value = valueOf(va_arg(arguments, String*)->bytes);
    va_end(arguments);
    auto* reply = new CallReply;
    if (value != nullptr) {
        for (const auto& [name, field] : value->fields) {
            reply->elements.insert(reply->elements.end(), {{name}, {field}});
        }
    }
    return reply;
}

void ignoreLog(Context* /*context*/, const char* /*level*/, const char* /*format*/, ...) {}

int replicate(Context* /*context*/, const char* /*command*/, const char* /*format*/, ...) {
    return 0;
}
// NOLINTEND(cert-dcl50-cpp)

template <class Function>
std::pair<std::string, void*> offer(const char* name, Function function) {
    return {std::string("RedisModule_") + name, reinterpret_cast<void*>(+function)};
}

int findFunction(const char* wanted, void* pointer) {
    static const std::map<std::string, void*> functions{
        offer("IsModuleNameBusy", [](const char*) { return 0; }),
        offer("SetModuleAttribs", [](Context*, const char*, int, int) {}),
        offer("SetModuleOptions", [](Context*, int) {}),
        offer("CreateCommand",
              [](Context*, const char* name, module::Handler handler, const char*, int, int, int) {
                  handlers[name] = handler;
                  return 0;
              }),
        offer("IsKeysPositionRequest", [](Context*) { return 0; }),
        offer("KeyAtPos", [](Context*, int) {}),
        offer("Milliseconds", []() -> long long { return unixMillis(running.host->now); }),
        offer("CreateString",
              [](Context*, const char* bytes, std::size_t size) {
                  return new String{{bytes, size}};
              }),
        offer("FreeString", [](Context*, String* string) { delete string; }),
        offer("StringPtrLen", [](const String* string,
                                 std::size_t* size) { return *size = string->bytes.size(), string->bytes.data(); }),
        offer("OpenKey", openKey),
        offer("CloseKey", closeKey),
        offer("KeyType", keyType),
        offer("ValueLength", [](OpenKey* key) { return keyType(key) == 0 ? 0 : valueOf(key->name)->fields.size(); }),
        offer("HashGet", hashGet),
        offer("HashSet", hashSet),
        offer("GetExpire",
              [](OpenKey* key) -> long long {
                  const auto end = running.host->keys.at(key->name).end;
                  return end ? std::max(*end - running.host->now, Millis(0)).count() : -1;
              }),
        offer("SetExpire",
              [](OpenKey* key, long long millis) {
                  running.host->keys.at(key->name).end = running.host->now + Millis(millis);
                  return 0;
              }),
        offer("GetClientId", [](Context*) { return 1ULL; }),
        offer("GetClientUserNameById", [](Context*, std::uint64_t) { return new String{"default"}; }),
        offer("GetModuleUserFromUserName", [](String*) { return new User; }),
        offer("ACLCheckCommandPermissions", [](User*, String**, int) { return 0; }),
        offer("FreeModuleUser", [](User* user) { return delete user, 0; }),
        offer("Log", ignoreLog),
        offer("Replicate", replicate),
        offer("SignalModifiedKey", [](Context*, String*) { return 0; }),
        offer("NotifyKeyspaceEvent", [](Context*, int, const char*, String*) { return insist(!running.keyIsOpen), 0; }),
        offer("Call", callCommand),
        offer("CallReplyLength", [](CallReply* reply) { return reply->elements.size(); }),
        offer(
            "CallReplyArrayElement",
            [](CallReply* reply, std::size_t i) { return i < reply->elements.size() ? &reply->elements[i] : nullptr; }),
        offer("CallReplyStringPtr",
              [](CallReply* reply, std::size_t* size) { return *size = reply->text.size(), reply->text.c_str(); }),
        offer("FreeCallReply", [](CallReply* reply) { delete reply; }),
        offer("ReplyWithNull", [](Context*) { return noteReply(0, true); }),
        offer("ReplyWithLongLong", [](Context*, long long) { return noteReply(0); }),
        offer("ReplyWithStringBuffer", [](Context*, const char*, std::size_t) { return noteReply(0); }),
        offer("ReplyWithArray", [](Context*, long size) { return noteReply(static_cast<std::size_t>(size)); }),
    };
    const auto found = functions.find(wanted);
    if (found != functions.end()) {
        *static_cast<void**>(pointer) = found->second;
    }
    return found == functions.end() ? 1 : 0;
}

} // namespace

void ModuleHost::call(const std::vector<std::string>& words) {
    Context context{findFunction};
    insist(!handlers.empty() || RedisModule_OnLoad(&context) == 0);
    std::vector<String> strings(words.size());
    std::vector<String*> pointers;
    for (std::size_t i = 0; i < words.size(); ++i) {
        strings[i].bytes = words[i];
        pointers.push_back(&strings[i]);
    }
    const auto before = keys;
    running = {this};
    handlers.at(words.front())(&context, pointers.data(), static_cast<int>(pointers.size()));
    insist(running.repliesOwed == 0 && !running.keyIsOpen);
    insist(running.replies > 1 || !running.endsWithNil || keys == before);
    for (const auto& [name, value] : keys) {
        insist(value.end || before.contains(name));
    }
}

} // namespace unread::fuzz
