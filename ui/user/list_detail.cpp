#include "ui/user/list_detail.h"

#include "ui/session/session.h"
#include "ui/user/filter_picture.h"
#include "ui/user/id_probe.h"
#include "ui/user/list_contents.h"
#include "ui/users/list_cells.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

namespace unread::ui {

ListDetail::ListDetail(Session& session)
    : session_(session), scheme_(new Badge),
      figures_{new Stat({}, "listFigure1"), new Stat({}, "listFigure2"), new Stat({}, "listFigure3")},
      figureRow_(boxed(hbox({{figures_[0], 1}, {figures_[1], 1}, {figures_[2], 1}}))),
      trouble_(new Banner("listTrouble")), probe_(new IdProbe(session)), contents_(new ListContents(session)) {
    setObjectName("listDetail");
    addTool(scheme_);
    for (Stat* figure : figures_) {
        figure->makeInline();
    }
    body()->addLayout(vbox({figureRow_, trouble_, probe_, {contents_, 1}}, space::m));
    connect(probe_, &IdProbe::answered, &contents_->picture(), &FilterPicture::setId);
    connect(probe_, &IdProbe::sent, this, &ListDetail::messageSent);
    connect(&session, &Session::dataChanged, probe_, &IdProbe::forget);
}

void ListDetail::setList(const ListInfo& list, bool afresh) {
    setTitle(typeText(list.id.type));
    setNote(list.geometry ? tr("%1 bits, %2 hashes").arg(countText(list.geometry->bits)).arg(list.geometry->hashes)
                          : QString());
    scheme_->setBadge(list.exists ? qs(storedSchemeNames(list.scheme)) : QString(), colorOf(list.scheme));
    presentFigures(list);
    presentTrouble(list);
    probe_->setList(list.id);
    probe_->setVisible(!list.isUserMarker());
    contents_->setList(list, afresh);
}

void ListDetail::presentFigures(const ListInfo& list) {
    const Settings& settings = session_.fleet()->settings();
    const auto show = [this](std::size_t place, const QString& caption, const QString& value, const QString& detail,
                             Tone tone = Tone::Neutral) {
        figures_.at(place)->setCaption(caption);
        figures_.at(place)->setFigure(value, detail, tone);
    };
    figureRow_->setVisible(list.exists);
    if (list.fillRatio && list.geometry) {
        const Tone tone = fillTone(*list.fillRatio, *list.geometry, list.count >= settings.cap);
        const double designed = list.geometry->expectedFill(static_cast<double>(settings.cap));
        const auto ids = list.idsHeld();
        show(0, tr("Fill ratio"), percentText(list.fillRatio), tr("designed for %1").arg(percentText(designed, 0)),
             tone);
        show(1, tr("Estimated ids"), ids ? countText(ids) : tr("too many"),
             tr("count is %1").arg(countText(list.count)));
        show(2, tr("Chance of a miss"), chanceText(list.geometry->missChance(*list.fillRatio)),
             tr("for each new message"), tone);
    } else {
        show(0, tr("Unread"), countText(list.count),
             list.count ? tr("shown as %1").arg(qs(settings.badge(*list.count))) : tr("not known"));
        show(1, tr("Ids remembered"), countText(list.idsHeld()),
             list.holdsIds || !isShape(list.scheme) ? tr("in %1").arg(bytesText(list.idBytes)) : tr("it keeps none"));
        if (traitsOf(list.scheme).keepsTimes) {
            const auto age =
                list.marker ? std::optional(std::max(Millis(0), systemTime() - *list.marker)) : std::nullopt;
            show(2, tr("Read up to"), spanText(age), age ? tr("ago") : tr("it has no marker"));
        } else {
            show(2, tr("Idle for"), ListCells::idle(ops::rowOf(list), settings).text,
                 tr("of %1").arg(spanText(settings.retention)));
        }
    }
}

void ListDetail::presentTrouble(const ListInfo& list) {
    const auto job = [this, id = list.id](const QString& text, ops::JobKind kind, bool repair) {
        return Offer{text, [=, this] {
                         Q_EMIT session_.requestJob({.kind = kind, .selection = {.lists = {id}}, .repair = repair});
                     }};
    };
    const Settings& settings = session_.fleet()->settings();
    const Tone fill = list.fillRatio && list.geometry
                          ? fillTone(*list.fillRatio, *list.geometry, list.count >= settings.cap)
                          : Tone::Neutral;
    if (list.problem) {
        trouble_->showMessage(Tone::Critical, sentence(list.problem->phrase()));
    } else if (list.misplaced) {
        trouble_->showMessage(Tone::Warning,
                              tr("It is misplaced on %1, where the ring does not look, so the service does not see it.")
                                  .arg(ops::displayText(list.instance())));
    } else if (list.orphanedFilter()) {
        trouble_->showMessage(Tone::Critical,
                              tr("The counter is gone, so the badge shows nothing while the filter swallows repeats."),
                              job(tr("Repair…"), ops::JobKind::Cleanup, true));
    } else if (fill != Tone::Neutral) {
        trouble_->showMessage(
            fill, tr("This filter is overfull, and mistakes new messages for repeats. Clearing it keeps the badge."),
            job(tr("Clear…"), ops::JobKind::Clear, false));
    } else if (list.lacksLifetime && !isShape(list.scheme)) {
        trouble_->showMessage(Tone::Warning, tr("A key of this list never expires."),
                              job(tr("Repair…"), ops::JobKind::Cleanup, true));
    } else if (list.overfull()) {
        trouble_->showMessage(
            Tone::Info, tr("This filter is overfull, but the badge reads %1 already, so the user sees no difference.")
                            .arg(qs(settings.badge(settings.cap))));
    } else {
        trouble_->hide();
    }
}

} // namespace unread::ui
