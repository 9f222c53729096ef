#include "support/suite.h"

#include <QDir>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace unread::test {

/// The fuzzer's seeds, and the inputs on which it has caught a fault. A parser that fails its check aborts.
class FuzzInputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKeptInputAndEachOfItsPrefixesPasses() {
        const QFileInfoList inputs = QDir(UNREAD_SOURCE_DIR "/tests/fuzz/inputs").entryInfoList(QDir::Files);
        QVERIFY(!inputs.isEmpty());
        for (const QFileInfo& input : inputs) {
            QFile file(input.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            const QByteArray bytes = file.readAll();
            for (std::vector<std::uint8_t> part(bytes.begin(), bytes.end()); !part.empty(); part.pop_back()) {
                QCOMPARE(LLVMFuzzerTestOneInput(part.data(), part.size()), 0);
            }
        }
    }
};

UNREAD_SUITE(FuzzInputsTest)

} // namespace unread::test

#include "fuzz_inputs_test.moc"
