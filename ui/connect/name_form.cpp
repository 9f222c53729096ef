#include "ui/connect/name_form.h"

#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QLineEdit>
#include <QPainter>

namespace unread::ui {
namespace {

class Swatch : public QAbstractButton {
public:
    Swatch(const QString& color, const QString& words) {
        named(this, "color" + color, words);
        setText(color);
        setToolTip(words);
        setCheckable(true);
        setFixedSize(26, 30);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QPointF middle = QRectF(rect()).center();
        if (isChecked() || hasFocus()) {
            painter.setPen(QPen(rgb(hasFocus() ? Color::Accent : Color::Text), 1.5));
            painter.drawEllipse(middle, 11.5, 11.5);
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(text()));
        painter.drawEllipse(middle, 8, 8);
    }
};

} // namespace

NameForm::NameForm(const FleetSpec& spec)
    : name_(makeLineEdit("fleetNameField", tr("Such as push-prod"))), colors_(new QButtonGroup(this)),
      readOnly_(
          makeCheckBox(tr("Read-only: look and preview, but never write"), "fleetReadOnly", spec.config.readOnly)) {
    name_->setText(qs(spec.name));
    name_->setMaxLength(100);
    setLayout(vbox(
        {hbox({{field(tr("Name"), name_), 1}, field(tr("Colour"), makeSwatches(qs(spec.color)))}, space::m), readOnly_},
        space::m));
}

QWidget* NameForm::makeSwatches(const QString& chosen) {
    std::vector<std::pair<QString, QString>> colors{{"#3b82f6", tr("Blue")},  {"#14b8a6", tr("Teal")},
                                                    {"#22a352", tr("Green")}, {"#e6a008", tr("Amber")},
                                                    {"#e5484d", tr("Red")},   {"#9b6bf2", tr("Violet")}};
    if (!chosen.isEmpty() && std::ranges::count(colors, chosen, &std::pair<QString, QString>::first) == 0) {
        colors.emplace_back(chosen, tr("As in its file"));
    }
    QHBoxLayout* row = hbox({}, 0);
    for (const auto& [color, words] : colors) {
        auto* swatch = new Swatch(color, words);
        swatch->setChecked(color == chosen);
        colors_->addButton(swatch);
        row->addWidget(swatch);
    }
    return boxed(row);
}

void NameForm::store(FleetSpec& spec) const {
    spec.name = typedText(name_);
    spec.color = colors_->checkedButton() != nullptr ? colors_->checkedButton()->text().toStdString() : "";
    spec.config.readOnly = readOnly_->isChecked();
}

void NameForm::makeReadOnly() {
    readOnly_->setChecked(true);
}

} // namespace unread::ui
