#include "ops/fleet/fleet.h"

namespace unread::ops {

redis::Node& Fleet::instance(std::string_view address) {
    if (const auto former = opening_.formerAddresses.find(address); former != opening_.formerAddresses.end()) {
        address = former->second;
    }
    const auto typed = attempt([&] { return redis::parseUrl(address).label(); });
    std::string known;
    for (const StoreKind store : keyspace().stores()) {
        const auto topology = keyspace().client(store).topology();
        for (const redis::Instance& instance : topology->instances) {
            const std::string& name = instance.node->address();
            if (name == address || (typed.ok() && name == typed.value())) {
                return *instance.node;
            }
            known += (known.empty() ? "" : ", ") + name;
        }
    }
    throw Error(ErrorKind::InvalidInput, "the fleet has no instance " +
                                             (typed.ok() ? inQuotes(typed.value()) : "of that name") +
                                             "; its instances are: " + known);
}

} // namespace unread::ops
