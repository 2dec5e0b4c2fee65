#pragma once

#include "views/pictures/Picture.h"

#include <string>

namespace irloom {

class WorkerPool;

/// The picture of a function of `source`: the one named, or else `main`, or else the first. A module that does not
/// verify is drawn too. If there is no picture, the reason has been printed. It needs a QApplication.
std::optional<std::string> drawPicture(const std::string& file, std::string source,
                                       const std::optional<std::string>& function,
                                       const std::vector<std::string>& overlays, PictureFormat format,
                                       WorkerPool& pool);

} // namespace irloom
