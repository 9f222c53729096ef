#include "support/suite.h"

#include <QDirIterator>

/// Includes run one way: a folder may use only itself and those before it.
class LayersTest : public QObject {
    Q_OBJECT

    /// The headers in `core/unread` itself are those that the manual names. Each belongs to one of its folders.
    const QStringList layers_ = QString(R"(
        core/platform/ core/words/ core/redis/ core/unread/schemes/ core/module/ core/unread/servers/
        core/unread/(tools/|list_reader|list_editor|scheme_choices) core/unread/(service/|store|moving) core/fleetfile/
        core/ops/support/ core/ops/fleet/ core/ops/settings/ core/ops/lists/ core/ops/keys/
        core/ops/jobs/[^/]*$ core/ops/jobs/log/ core/ops/jobs/contract/ core/ops/jobs/plans/ core/ops/jobs/replay/
        core/ops/jobs/audit/ core/ops/jobs/move/ core/ops/jobs/engine/ core/ops/health/ core/ops/operations/
        ui/theme/ ui/widgets/ ui/charts/ ui/session/ ui/jobs/ ui/service/ ui/users/ ui/user/ ui/keys/ ui/health/ ui/planner/
        ui/fleet/ ui/connect/ ui/move/ ui/window/ app/)")
                                    .simplified()
                                    .split(' ');
    std::map<QString, qsizetype> known_;

    /// -1 for a file outside them all.
    [[nodiscard]] qsizetype layerOf(const QString& path) {
        const auto holds = [&](const QString& layer) { return path.contains(QRegularExpression('^' + layer)); };
        if (!known_.contains(path)) {
            const auto found = std::ranges::find_if(layers_, holds);
            known_[path] = found == layers_.end() ? -1 : found - layers_.begin();
        }
        return known_[path];
    }

private Q_SLOTS:
    void noIncludePointsBackwards() {
        const QDir root(UNREAD_SOURCE_DIR);
        const QRegularExpression include(
            "#include .((ui|ops|fleetfile|module|unread|redis|words|platform)/[a-z_/]+.h)");
        QStringList faults;
        int includes = 0;
        for (const char* folder : {"core", "ui", "app"}) {
            for (QDirIterator files(root.filePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                QFile file(files.next());
                QVERIFY(file.open(QIODevice::ReadOnly));
                const QString path = root.relativeFilePath(file.fileName());
                for (const auto& match : include.globalMatch(QString::fromUtf8(file.readAll()))) {
                    const QString target = (match.captured(2) == "ui" ? "" : "core/") + match.captured(1);
                    ++includes;
                    if (layerOf(target) < 0 || layerOf(target) > layerOf(path)) {
                        faults << path + " includes " + target;
                    }
                }
            }
        }
        QCOMPARE_GT(includes, 0);
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
    }
};

UNREAD_SUITE(LayersTest)
#include "layers_test.moc"
