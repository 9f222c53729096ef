#include "support/client_driver.h"
#include "support/suite.h"

#include <QCoreApplication>

#ifdef __SANITIZE_THREAD__
#include <dlfcn.h>
#include <sched.h>

/// Stands in for clone(). QProcess starts a child in the parent's memory, and ThreadSanitizer takes every clone() for a
/// fork: it switches its checks off in the child, and so in the parent's thread too. So the child gets a copy instead.
int cloneApart(int (*run)(void*), void* stack, int flags, void* argument, int* parentId) __asm__("clone");
int cloneApart(int (*run)(void*), void* stack, int flags, void* argument, int* parentId) {
    const auto next = reinterpret_cast<decltype(&clone)>(dlsym(RTLD_NEXT, "clone"));
    return next(run, stack, flags & ~CLONE_VM, argument, parentId, nullptr, nullptr);
}
#endif

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    if (QCoreApplication::arguments().value(1) == unread::test::driverArgument) {
        return unread::test::answerStandardInput();
    }
    return unread::test::runSuite(QCoreApplication::arguments());
}
