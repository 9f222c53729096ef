#include "ui/support/console.h"

#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>

namespace unread::test {

Console::Console(ui::DemoFactory demo) : window(std::move(demo)) {
    window.resize(1440, 900);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowExposed(&window, patience));
}

Console::Console(const FleetSpec& spec) : Console() {
    window.openFleet(spec);
    if (!QTest::qWaitFor([this] { return visible("workspace") != nullptr; }, patience)) {
        throw std::runtime_error(text().toStdString());
    }
    const auto& instances = session().status().instances;
    const auto heard = [](const ops::InstanceStatus& one) { return one.state != ops::InstanceState::Connecting; };
    EVENTUALLY(!instances.empty() && std::ranges::all_of(instances, heard));
}

QWidget* Console::visible(const QString& objectName) const {
    const auto candidates = window.findChildren<QWidget*>(objectName);
    const auto shown = std::ranges::find_if(candidates, &QWidget::isVisible);
    return shown == candidates.end() ? nullptr : *shown;
}

QWidget& Console::await(const QString& objectName, bool enabled) const {
    QWidget* widget = nullptr;
    const auto ready = [&] {
        widget = visible(objectName);
        return widget != nullptr && (!enabled || widget->isEnabled());
    };
    if (!QTest::qWaitFor(ready, patience)) {
        throw std::runtime_error((objectName + " is missing or disabled. The window says:\n" + text()).toStdString());
    }
    return *widget;
}

void Console::click(const QString& objectName) const {
    QWidget& widget = await(objectName, true);
    // A check box answers only over its box and its words, which are at the left.
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {std::min(widget.width() / 2, 12), widget.height() / 2});
}

void Console::type(const QString& objectName, const QString& text, bool enter) const {
    auto& field = dynamic_cast<QLineEdit&>(await(objectName, true));
    field.selectAll();
    field.insert(text);
    if (enter) {
        QTest::keyClick(&field, Qt::Key_Return);
    }
}

void Console::choose(const QString& objectName, const QString& words) const {
    auto& box = dynamic_cast<QComboBox&>(await(objectName, true));
    QVERIFY2(box.findText(words) >= 0, qPrintable(words));
    box.setCurrentText(words);
}

void Console::trigger(const QString& actionName) const {
    QAction* action = nullptr;
    const auto ready = [&] {
        action = window.findChild<QAction*>(actionName);
        return action != nullptr && action->isEnabled();
    };
    if (!QTest::qWaitFor(ready, patience)) {
        throw std::runtime_error(actionName.toStdString() + " is missing or disabled");
    }
    action->trigger();
}

void Console::pickFile(const QString& path) const {
    QFileDialog* dialog = nullptr;
    const auto shown = [&] {
        dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        return dialog != nullptr;
    };
    if (!QTest::qWaitFor(shown, patience)) {
        throw std::runtime_error("no file dialog opened. The window says:\n" + text().toStdString());
    }
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
    QMetaObject::invokeMethod(dialog, "accept");
}

QString Console::text(const QString& objectName) const {
    const QWidget* root = objectName.isEmpty() ? &window : visible(objectName);
    if (root == nullptr) {
        return {};
    }
    QStringList lines{root->property("text").toString()};
    for (const QWidget* widget : root->findChildren<QWidget*>()) {
        if (widget->isVisible() && (widget->inherits("QLabel") || widget->inherits("QAbstractButton"))) {
            lines.append(widget->property("text").toString());
        }
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

void Console::screenshot(const QString& name) {
    if (const QString folder = qEnvironmentVariable("UNREAD_SCREENSHOTS"); !folder.isEmpty()) {
        const auto save = [&](const QString& ending, QSize size, ui::ThemeMode theme) {
            ui::Theme::instance().apply(theme);
            window.resize(size);
            QTest::qWait(200);
            QWidget* dialog = QApplication::activeModalWidget();
            QVERIFY((dialog != nullptr ? dialog : &window)->grab().save(folder + '/' + name + ending));
        };
        const QSize size = window.size();
        const ui::ThemeMode theme = ui::Theme::instance().mode();
        save("-small-dark.png", {1280, 720}, ui::ThemeMode::Dark);
        save(".png", size, theme);
    }
}

QStringList columnText(const QAbstractItemView& table, int column) {
    QStringList texts;
    for (int row = 0; row < table.model()->rowCount(); ++row) {
        texts.append(table.model()->index(row, column).data().toString());
    }
    return texts;
}

void clickRow(QAbstractItemView& table, int row, Qt::KeyboardModifiers modifiers) {
    const QModelIndex index = table.model()->index(row, 0);
    table.scrollTo(index);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, modifiers, table.visualRect(index).center());
}

void doubleClickRow(QAbstractItemView& table, int row) {
    clickRow(table, row);
    QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(row, 0)).center());
}

} // namespace unread::test
