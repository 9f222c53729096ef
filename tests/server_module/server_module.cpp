// A server module that puts data of its own into each RDB file, as the search and JSON modules do.
#include <array>
#include <cstdint>

namespace {

/// The start of RedisModuleTypeMethods, up to its version 2.
struct TypeMethods {
    std::uint64_t version;
    std::array<void*, 6> forKeys;
    int (*load)(void* file, int encoding, int when);
    void (*save)(void* file, int when);
    int when;
};

void (*saveNumber)(void* file, std::uint64_t number) = nullptr;
std::uint64_t (*loadNumber)(void* file) = nullptr;

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the server looks for this name.
extern "C" int RedisModule_OnLoad(void* context) {
    const auto find = *static_cast<int (**)(const char* name, void* function)>(context);
    void (*setName)(void* context, const char* name, int version, int api) = nullptr;
    void* (*addType)(void* context, const char* name, int encoding, const TypeMethods* methods) = nullptr;
    find("RedisModule_SetModuleAttribs", &setName);
    find("RedisModule_CreateDataType", &addType);
    find("RedisModule_SaveUnsigned", &saveNumber);
    find("RedisModule_LoadUnsigned", &loadNumber);
    setName(context, "trial", 1, 1);
    const TypeMethods methods{2,
                              {},
                              [](void* file, int /*encoding*/, int /*when*/) { return loadNumber(file) == 7 ? 0 : 1; },
                              [](void* file, int /*when*/) { saveNumber(file, 7); },
                              1};
    return addType(context, "trialdata", 0, &methods) != nullptr ? 0 : 1;
}
