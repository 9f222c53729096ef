#include "module/server.h"

#include <array>

namespace unread::module {

struct CallReply;
struct User;

namespace {

/// The functions that we use. Each is declared as in its redismodule.h.
struct Api {
    int (*isModuleNameBusy)(const char* name);
    void (*setModuleAttribs)(Context*, const char* name, int version, int apiVersion);
    void (*setModuleOptions)(Context*, int options);
    int (*createCommand)(Context*, const char* name, Handler, const char* flags, int firstKey, int lastKey, int step);
    int (*isKeysPositionRequest)(Context*);
    void (*keyAtPos)(Context*, int position);
    long long (*milliseconds)();
    void (*log)(Context*, const char* level, const char* format, ...);

    String* (*createString)(Context*, const char* bytes, std::size_t size);
    void (*freeString)(Context*, String*);
    const char* (*stringPtrLen)(const String*, std::size_t* size);

    OpenKey* (*openKey)(Context*, String* name, int mode);
    void (*closeKey)(OpenKey*);
    int (*keyType)(OpenKey*);
    std::size_t (*valueLength)(OpenKey*);
    int (*hashGet)(OpenKey*, int flags, ...);
    int (*hashSet)(OpenKey*, int flags, ...);
    long long (*getExpire)(OpenKey*);
    int (*setExpire)(OpenKey*, long long millis);

    int (*replicate)(Context*, const char* command, const char* format, ...);
    int (*signalModifiedKey)(Context*, String* key);
    int (*notifyKeyspaceEvent)(Context*, int kind, const char* event, String* key);

    CallReply* (*call)(Context*, const char* command, const char* format, ...);
    std::size_t (*callReplyLength)(CallReply*);
    CallReply* (*callReplyArrayElement)(CallReply*, std::size_t index);
    const char* (*callReplyStringPtr)(CallReply*, std::size_t* size);
    void (*freeCallReply)(CallReply*);

    int (*replyWithNull)(Context*);
    int (*replyWithLongLong)(Context*, long long number);
    int (*replyWithStringBuffer)(Context*, const char* bytes, std::size_t size);
    int (*replyWithArray)(Context*, long size);

    unsigned long long (*getClientId)(Context*);
    String* (*getClientUserNameById)(Context*, std::uint64_t id);
    int (*freeModuleUser)(User*);
    // Only these are missing in Redis 6.2.
    User* (*getModuleUserFromUserName)(String* name);
    int (*aclCheckCommandPermissions)(User*, String** words, int count);
} api;

constexpr int succeeded = 0;
constexpr int forReading = 1;
constexpr int forWriting = 2;
constexpr int missingKey = 0;
constexpr int hashKey = 3;
constexpr std::intptr_t deleteField = 1; ///< In the place of a value.

constexpr int signalsChangesItself = 1 << 1;
constexpr int allowsAsyncLoading = 1 << 2;
constexpr int allowsSlotMigration = 1 << 5; ///< Only Valkey has it.

constexpr int genericEvents = 1 << 2;
constexpr int hashEvents = 1 << 6;
enum Event : std::uint8_t { FieldRemoved, KeyRemoved, FieldSet, EndMoved };
constexpr std::array<std::pair<int, const char*>, 4> events{
    {{hashEvents, "hdel"}, {genericEvents, "del"}, {hashEvents, "hset"}, {genericEvents, "expire"}}};

std::string textOf(CallReply* reply) {
    std::size_t size = 0;
    const char* bytes = api.callReplyStringPtr(reply, &size);
    return bytes != nullptr ? std::string(bytes, size) : "";
}

} // namespace

bool start(Context* context, const char* name, int version) {
    // A context starts with the function that finds the others.
    const auto find = *reinterpret_cast<int (**)(const char* name, void* function)>(context);
    bool found = true;
    const auto need = [&](const char* function, auto& pointer) {
        found &= find((std::string("RedisModule_") + function).c_str(), static_cast<void*>(&pointer)) == succeeded;
    };
    need("IsModuleNameBusy", api.isModuleNameBusy);
    need("SetModuleAttribs", api.setModuleAttribs);
    need("SetModuleOptions", api.setModuleOptions);
    need("CreateCommand", api.createCommand);
    need("IsKeysPositionRequest", api.isKeysPositionRequest);
    need("KeyAtPos", api.keyAtPos);
    need("Milliseconds", api.milliseconds);
    need("Log", api.log);
    need("CreateString", api.createString);
    need("FreeString", api.freeString);
    need("StringPtrLen", api.stringPtrLen);
    need("OpenKey", api.openKey);
    need("CloseKey", api.closeKey);
    need("KeyType", api.keyType);
    need("ValueLength", api.valueLength);
    need("HashGet", api.hashGet);
    need("HashSet", api.hashSet);
    need("GetExpire", api.getExpire);
    need("SetExpire", api.setExpire);
    need("Replicate", api.replicate);
    need("SignalModifiedKey", api.signalModifiedKey);
    need("NotifyKeyspaceEvent", api.notifyKeyspaceEvent);
    need("Call", api.call);
    need("CallReplyLength", api.callReplyLength);
    need("CallReplyArrayElement", api.callReplyArrayElement);
    need("CallReplyStringPtr", api.callReplyStringPtr);
    need("FreeCallReply", api.freeCallReply);
    need("ReplyWithNull", api.replyWithNull);
    need("ReplyWithLongLong", api.replyWithLongLong);
    need("ReplyWithStringBuffer", api.replyWithStringBuffer);
    need("ReplyWithArray", api.replyWithArray);
    need("GetClientId", api.getClientId);
    need("GetClientUserNameById", api.getClientUserNameById);
    need("FreeModuleUser", api.freeModuleUser);
    if (!found || api.isModuleNameBusy(name) != 0) {
        return false;
    }
    find("RedisModule_GetModuleUserFromUserName", static_cast<void*>(&api.getModuleUserFromUserName));
    find("RedisModule_ACLCheckCommandPermissions", static_cast<void*>(&api.aclCheckCommandPermissions));
    api.setModuleAttribs(context, name, version, 1);
    // A server turns those two features off unless every module allows them. This one keeps no state, so it can.
    void* onlyInValkey = nullptr;
    const bool isValkey = find("ValkeyModule_SetModuleOptions", static_cast<void*>(&onlyInValkey)) == succeeded;
    api.setModuleOptions(context, signalsChangesItself | allowsAsyncLoading | (isValkey ? allowsSlotMigration : 0));
    return true;
}

bool addCommand(Context* context, const char* name, Handler handler, const char* flags) {
    // Redis 6.2 holds a command's keys against the ACL only if a first key is given here too.
    const std::string all = std::string(flags) + " getkeys-api deny-script";
    return api.createCommand(context, name, handler, all.c_str(), 2, 2, 1) == succeeded;
}

std::string ask(Context* context, const char* command, std::initializer_list<std::string_view> arguments) {
    std::vector<OwnedWord> words;
    std::vector<String*> handles;
    for (const std::string_view argument : arguments) {
        handles.push_back(words.emplace_back(argument).word().handle());
    }
    std::string lines;
    if (CallReply* reply = api.call(context, command, "v", handles.data(), handles.size())) {
        for (std::size_t i = 0; CallReply* element = api.callReplyArrayElement(reply, i); ++i) {
            lines += textOf(element) + '\n';
        }
        lines = lines.empty() ? textOf(reply) : lines;
        api.freeCallReply(reply);
    }
    return lines;
}

void logWarning(Context* context, const char* text) {
    api.log(context, "warning", "%s", text);
}

std::string_view Word::text() const {
    std::size_t size = 0;
    const char* bytes = api.stringPtrLen(string_, &size);
    return {bytes, size};
}

OwnedWord::OwnedWord(String* string) : string_(string, [](String* own) { api.freeString(nullptr, own); }) {}

OwnedWord::OwnedWord(std::string_view text) : OwnedWord(api.createString(nullptr, text.data(), text.size())) {}

bool Server::namesKeys(std::size_t first, std::size_t count) const {
    const bool asked = api.isKeysPositionRequest(context_) != 0;
    for (std::size_t position = first; asked && position < first + count; ++position) {
        api.keyAtPos(context_, static_cast<int>(position));
    }
    return asked;
}

Timestamp Server::now() {
    return Timestamp(Millis(api.milliseconds()));
}

bool Server::has(Word key) const {
    OpenKey* found = api.openKey(context_, key.handle(), forReading);
    api.closeKey(found);
    return found != nullptr;
}

std::uint64_t Server::caller() const {
    return api.getClientId(context_);
}

OwnedWord Server::userName() const {
    return OwnedWord(api.getClientUserNameById(context_, caller()));
}

std::optional<bool> Server::allows(Word user, std::span<String*> command) {
    if (api.aclCheckCommandPermissions == nullptr) {
        return std::nullopt;
    }
    const std::unique_ptr<User, int (*)(User*)> found(api.getModuleUserFromUserName(user.handle()), api.freeModuleUser);
    return found &&
           api.aclCheckCommandPermissions(found.get(), command.data(), static_cast<int>(command.size())) == succeeded;
}

std::string Server::describe(Word user) const {
    return ask(context_, "ACL", {"GETUSER", user.text()});
}

void Server::replyNil() const {
    api.replyWithNull(context_);
}

void Server::reply(std::int64_t number) const {
    api.replyWithLongLong(context_, number);
}

void Server::reply(std::string_view text) const {
    api.replyWithStringBuffer(context_, text.data(), text.size());
}

void Server::replyArray(std::size_t size) const {
    api.replyWithArray(context_, static_cast<long>(size));
}

Hash::Hash(const Server& server, Word key, Access access) : context_(server.context_), name_(key), access_(access) {
    open();
}

void Hash::open() {
    key_ = api.openKey(context_, name_.handle(), access_ == Access::Write ? forReading | forWriting : forReading);
}

/// Another module that listens may change the key, so it is closed before anyone is told.
void Hash::close() {
    api.closeKey(key_);
    if (events_ != 0) {
        api.signalModifiedKey(context_, name_.handle());
    }
    for (const auto& [kind, name] : events) {
        if ((events_ & 1U) != 0) {
            api.notifyKeyspaceEvent(context_, kind, name, name_.handle());
        }
        events_ >>= 1U;
    }
}

bool Hash::isHashOrMissing() const {
    const int type = api.keyType(key_);
    return type == hashKey || type == missingKey;
}

std::size_t Hash::size() const {
    return api.valueLength(key_);
}

OwnedWord Hash::get(Word name) const {
    String* value = nullptr;
    if (key_ != nullptr) {
        api.hashGet(key_, 0, name.handle(), &value, nullptr);
    }
    return OwnedWord(value);
}

/// A command may drop expired fields, and with them the key, so that is closed meanwhile.
template <class... Arguments>
Hash::Fields Hash::fieldsFrom(const char* command, const char* format, Arguments... arguments) {
    close();
    Fields fields;
    if (CallReply* reply = api.call(context_, command, format, name_.handle(), arguments...)) {
        const auto textAt = [reply](std::size_t index) { return textOf(api.callReplyArrayElement(reply, index)); };
        // The length of an error is that of its text, but it has no elements.
        const std::size_t length = api.callReplyArrayElement(reply, 0) != nullptr ? api.callReplyLength(reply) : 0;
        for (std::size_t i = 0; i + 1 < length; i += 2) {
            fields.emplace_back(textAt(i), textAt(i + 1));
        }
        api.freeCallReply(reply);
    }
    open();
    return fields;
}

Hash::Fields Hash::all() {
    return fieldsFrom("HGETALL", "s");
}

Hash::Fields Hash::sample(int count) {
    return fieldsFrom("HRANDFIELD", "slc", static_cast<long long>(count), "WITHVALUES");
}

std::optional<Millis> Hash::lifetime() const {
    // Redis 8.8 crashes if it is asked about a missing key.
    const long long millis = size() > 0 ? api.getExpire(key_) : -1;
    return millis < 0 ? std::nullopt : std::optional(Millis(millis));
}

void Hash::set(Word name, std::string_view value) {
    const OwnedWord copy(value);
    api.hashSet(key_, 0, name.handle(), copy.word().handle(), nullptr);
    api.replicate(context_, "HSET", "sss", name_.handle(), name.handle(), copy.word().handle());
    events_ |= 1U << FieldSet;
}

void Hash::remove(Word name) {
    if (get(name)) {
        api.hashSet(key_, 0, name.handle(), deleteField, nullptr);
        api.replicate(context_, "HDEL", "ss", name_.handle(), name.handle());
        events_ |= 1U << FieldRemoved | (size() == 0 ? 1U << KeyRemoved : 0);
    }
}

void Hash::endAt(Timestamp time) {
    api.setExpire(key_, std::max(time - Server::now(), Millis(1)).count());
    api.replicate(context_, "PEXPIREAT", "sl", name_.handle(), static_cast<long long>(unixMillis(time)));
    events_ |= 1U << EndMoved;
}

} // namespace unread::module
