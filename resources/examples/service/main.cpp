#include <fleetfile/fleet_file.h>
#include <fleetfile/server_settings.h>
#include <unread/store.h>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 5) {
        std::cerr << "usage: badge-service FLEET_FILE USER TYPE ID\n";
        return 2;
    }
    try {
        unread::Store store(unread::withServerSettings(unread::loadFleetFile(argv[1])).config);
        const unread::Recorded recorded = store.record(argv[2], argv[3], argv[4]);
        std::cout << (recorded.isNew ? "new " : "repeat ") << store.badge(recorded.count) << '\n';
    } catch (const unread::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
