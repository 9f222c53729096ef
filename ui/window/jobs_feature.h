#pragma once

namespace unread::ui {

class MainWindow;

/// Answers a session's requests for jobs, shows them in the status bar, adds File > Replay, and asks before a fleet
/// is left with jobs running.
void installJobs(MainWindow& window);

} // namespace unread::ui
