#include "ui/widgets/language.h"

#include "ui/widgets/preferences.h"
#include "words/common.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include <atomic>

namespace unread::ui {
namespace {

std::atomic<bool> speaksChinese = false;

bool systemSpeaksChinese() {
    const QLocale first(QLocale::system().uiLanguages().value(0));
    return first.language() == QLocale::Chinese && first.script() != QLocale::TraditionalChineseScript;
}

/// A text has one translation in the whole window. Where it needs two, give tr() a word that tells them apart.
class ConsoleTranslator : public QTranslator {
public:
    using QTranslator::QTranslator;

    [[nodiscard]] QString translate(const char* /*context*/, const char* text, const char* sense,
                                    int count) const override {
        return QTranslator::translate("Console", text, sense, count);
    }
};

template <class Translator>
QTranslator* loadTranslator(const QString& file) {
    auto* translator = new Translator(QCoreApplication::instance());
    (void)translator->load(file); // Without Qt's own file, only its file dialogs stay English.
    return translator;
}

/// Asked directly, since Qt would fill in a count without the commas between its thousands.
const QTranslator& coreTranslator() {
    static const QTranslator* const core = [] {
        auto* translator = new QTranslator; // It outlives the workers that may still be writing a report.
        (void)translator->load(":/translations/core_zh_CN.qm");
        return translator;
    }();
    return *core;
}

} // namespace

Language chosenLanguage() {
    return static_cast<Language>(std::clamp(preferences().value("language").toInt(), 0, 2));
}

void chooseLanguage(Language language) {
    preferences().setValue("language", static_cast<int>(language));
}

void applyLanguage() {
    const Language language = chosenLanguage();
    const bool chinese = language == Language::System ? systemSpeaksChinese() : language == Language::Chinese;
    if (speaksChinese.exchange(chinese) == chinese) {
        return;
    }
    static const std::array translators{
        loadTranslator<ConsoleTranslator>(":/translations/console_zh_CN.qm"),
        loadTranslator<QTranslator>(QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN.qm")};
    for (QTranslator* translator : translators) {
        (chinese ? QCoreApplication::installTranslator : QCoreApplication::removeTranslator)(translator);
    }
}

const Phrase::Language& windowLanguage() {
    static const Phrase::Language language = [](const std::string& code,
                                                std::int64_t count) -> std::optional<std::string> {
        QString pattern;
        // These name the window's controls, where the command line's name a flag.
        if (code == words::journalFailed.code) {
            pattern = QCoreApplication::translate(
                "Words", "%1. Lists that it cannot save are not touched; without the journal it runs with no undo");
        } else if (code == words::tooBigToSave.code) {
            pattern = QCoreApplication::translate("Words", "key %1 is a %2 too big to save without stalling its "
                                                           "server; without the journal it goes ahead with no undo");
        } else if (speaksChinese) {
            pattern = coreTranslator().translate(nullptr, code.c_str(), nullptr, count == 1 ? 1 : 2);
        }
        return pattern.isEmpty() ? std::nullopt : std::optional(pattern.toStdString());
    };
    return language;
}

} // namespace unread::ui
