#pragma once

namespace irloom::host {

/// If the program runs from its self-contained archive, points Qt at the fonts and plugins in there, and away from the
/// machine's, which may be of another Qt. To be called before there is an application.
void useArchiveIfInOne();

} // namespace irloom::host
