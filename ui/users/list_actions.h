#pragma once

#include "ops/jobs/job.h"

#include <QWidget>

namespace unread::ui {

class Session;

/// The buttons that ask for a job on some lists. Each leads to a preview, which a read-only fleet allows too.
/// No job changes a fleet that is in a shape, so there one button leads to the Move page instead.
/// Their object names are `prefix` and MarkRead, Clear, Cleanup or Migrate; a scheme's entry adds "To" and its name.
class ListActions : public QWidget {
    Q_OBJECT

public:
    ListActions(Session& session, const QString& prefix, std::function<ops::Selection()> selection);

    /// Whether there are lists to act on.
    void setApplicable(bool applicable);

private:
    void request(ops::JobKind kind, Scheme target = usualScheme);

    Session& session_;
    std::function<ops::Selection()> selection_;
};

} // namespace unread::ui
