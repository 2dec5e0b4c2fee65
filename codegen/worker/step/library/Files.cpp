#include "codegen/worker/step/library/Streams.h"

#include <llvm/Support/Path.h>

#include <cerrno>

namespace irloom::step {

// Opening, closing and moving about. Files exist only inside a run, which starts with none.

namespace {

/// The flags of `open`, as a program for Linux has them.
enum OpenFlag : std::uint16_t {
    ReadOnly = 0,
    WriteOnly = 1,
    ReadWrite = 2,
    AccessMode = 3,
    Create = 0100,
    Exclusive = 0200,
    Truncate = 01000,
    Append = 02000
};

constexpr std::size_t mostOpenFiles = 1024;

std::string pathOf(const LibraryCall& call, unsigned argument) {
    llvm::SmallString<64> path(call.string(argument));
    llvm::sys::path::remove_dots(path);
    return std::string(path);
}

/// Nothing if there is no such file. One that only the host has cannot be answered for.
std::optional<std::size_t> findFile(const LibraryCall& call, const std::string& path) {
    if (const auto found = call.library().names.find(path); found != call.library().names.end())
        return found->second;
    if (call.machine().console().hostHas(path))
        throw Stop{Outcome::Unsupported,
                   sentence("The stepper cannot touch this machine's files, such as {0}. The JIT can.", path)};
    return std::nullopt;
}

std::size_t makeFile(const LibraryCall& call) {
    call.library().files.push_back(std::make_shared<std::string>());
    return call.library().files.size() - 1;
}

/// -1, with `errno` set, if too many are open.
int addDescriptor(const LibraryCall& call, const Descriptor& descriptor) {
    std::map<int, Descriptor>& open = call.library().descriptors;
    if (open.size() >= mostOpenFiles) {
        call.setError(EMFILE);
        return -1;
    }
    int number = 0;
    while (open.contains(number))
        ++number;
    open[number] = descriptor;
    return number;
}

/// Takes the flags of Linux, and gives a descriptor or -1.
int openFile(const LibraryCall& call, const std::string& path, int flags) {
    call.memory().promises().checkMayTouchTheWorld();
    Descriptor opened{.console = Descriptor::nowhere,
                      .reads = (flags & AccessMode) != WriteOnly,
                      .writes = (flags & AccessMode) != ReadOnly,
                      .appends = (flags & Append) != 0};
    if (path == "/dev/null")
        return addDescriptor(call, opened);
    if (path.starts_with("/dev/"))
        unsupported("the device " + path);
    const bool replaces =
        (flags & (Create | Truncate | Exclusive)) == (Create | Truncate) && !call.library().names.contains(path);
    opened.file = replaces ? std::nullopt : findFile(call, path);
    const std::string folder = llvm::sys::path::parent_path(path).str();
    const bool mayBeMade = (flags & Create) != 0 && !path.empty() &&
                           (folder.empty() || folder == "/tmp" || call.machine().console().hostHas(folder));
    if (opened.file ? (flags & Exclusive) != 0 : !mayBeMade) {
        if (!opened.file && !call.machine().console().lookForFile)
            call.note(
                sentence("There is no {0} here: a pinned run or a goal sees only the files that it makes.", path));
        call.setError(opened.file ? EEXIST : ENOENT);
        return -1;
    }
    if (!opened.file) {
        call.library().names[path] = opened.file = makeFile(call);
        call.note(sentence("{0} was written only inside the stepper, and is not on the disk.", path));
    } else if ((flags & Truncate) != 0) {
        call.library().files[*opened.file] = std::make_shared<std::string>();
    }
    return addDescriptor(call, opened);
}

int openByMode(const LibraryCall& call) {
    const std::string text = call.string(1);
    const llvm::StringRef mode = text;
    if (mode.empty() || !llvm::StringRef("rwa").contains(mode.front())) {
        call.setError(EINVAL);
        return -1;
    }
    const int access = mode.contains('+') ? ReadWrite : mode.front() == 'r' ? ReadOnly : WriteOnly;
    const int making = mode.front() == 'w' ? Create | Truncate : mode.front() == 'a' ? Create | Append : 0;
    const int number = openFile(call, pathOf(call, 0), access | making | (mode.contains('x') ? Exclusive : 0));
    if (Descriptor* opened = number < 0 ? nullptr : descriptorOf(call, number);
        opened && opened->file && opened->appends && !opened->reads)
        opened->position = call.library().files[*opened->file]->size();
    return number;
}

void giveStream(LibraryCall& call, int descriptor) {
    if (descriptor < 0)
        return;
    const Pointer file = call.memory().allocate(0, 8, Object::Kind::External, nullptr);
    call.library().streams[file.address] = {descriptor};
    call.give(file);
}

void closeStream(LibraryCall& call) {
    FileStream& stream = streamOf(call, 0);
    call.give(flush(call, stream) ? 0 : EOF);
    call.library().descriptors.erase(stream.descriptor);
    call.library().streams.erase(call.word(0));
}

void reopen(LibraryCall& call) {
    FileStream& stream = streamOf(call, 2);
    if (!call.pointer(0))
        unsupported("freopen without a name");
    flush(call, stream);
    const int number = openByMode(call);
    std::map<int, Descriptor>& open = call.library().descriptors;
    // A stream that could not be opened again stays, and fails at all that it is asked.
    open[stream.descriptor] = number < 0 ? Descriptor{.console = Descriptor::nowhere} : open.extract(number).mapped();
    stream = {stream.descriptor};
    call.give(number < 0 ? Pointer() : call.pointer(2));
}

/// The new position, or -1.
std::int64_t seek(const LibraryCall& call, int number, std::int64_t offset, int whence) {
    Descriptor* descriptor = descriptorOf(call, number);
    if (!descriptor)
        return -1;
    if (!descriptor->file)
        unsupported("a position in a standard stream, which depends on where that leads");
    const std::uint64_t base = whence == SEEK_SET   ? 0
                               : whence == SEEK_CUR ? descriptor->position
                                                    : call.library().files[*descriptor->file]->size();
    const auto position = static_cast<std::int64_t>(base + offset);
    if (position < 0 || whence < SEEK_SET || whence > SEEK_END) {
        call.setError(EINVAL);
        return -1;
    }
    descriptor->position = position;
    return position;
}

std::int64_t positionOf(const LibraryCall& call, const FileStream& stream) {
    const Descriptor* descriptor = descriptorOf(call, stream.descriptor);
    const bool isAtEnd = descriptor && descriptor->appends && !stream.pending.empty();
    return seek(call, stream.descriptor, 0, isAtEnd ? SEEK_END : SEEK_CUR) + std::ssize(stream.pending) -
           std::ssize(stream.unread);
}

void seekStream(LibraryCall& call, std::int64_t offset, int whence) {
    FileStream& stream = streamOf(call, 0);
    flush(call, stream);
    if (seek(call, stream.descriptor, offset - (whence == SEEK_CUR ? std::ssize(stream.unread) : 0), whence) < 0)
        return call.give(-1);
    stream.unread.clear();
    stream.sawEnd = false;
}

void setBuffering(LibraryCall& call, int mode, std::uint64_t size) {
    using enum FileStream::Buffering;
    FileStream& stream = streamOf(call, 0);
    flush(call, stream);
    // Windows has numbers of its own.
    const bool isWindows = call.abi().triple.isOSWindows();
    stream.buffering = mode == _IOFBF || (isWindows && mode == 0x40) ? Full : mode == _IOLBF ? Lines : None;
    if (call.pointer(1) && size > 0)
        stream.capacity = size;
}

void flushStreams(LibraryCall& call) {
    if (call.pointer(0))
        return call.give(flush(call, streamOf(call, 0)) ? 0 : EOF);
    for (FileStream& stream : llvm::make_second_range(call.library().streams))
        flush(call, stream);
}

void removeOrRename(LibraryCall& call) {
    const std::string path = pathOf(call, 0);
    const std::optional<std::size_t> file = findFile(call, path);
    if (!call.library().names.contains(path) && !call.machine().console().lookForFile)
        throw Stop{Outcome::Unsupported,
                   sentence("The stepper cannot touch this machine's files, and {0} would be one.", path)};
    if (!file)
        return call.fail(ENOENT);
    call.library().names[path].reset();
    if (call.name() == "rename")
        call.library().names[pathOf(call, 1)] = file;
}

void addDescriptorFunctions(LibraryTable& table) {
    table["open"] = table["open64"] = [](LibraryCall& c) {
        if (c.abi().triple.isOSDarwin() || c.abi().triple.isOSWindows())
            unsupported("the flags of open on " + c.abi().triple.str());
        c.give(openFile(c, pathOf(c, 0), c.integer(1)));
    };
    table["close"] = [](LibraryCall& c) {
        c.library().descriptors.erase(c.integer(0)) == 1 ? c.give(0) : c.fail(EBADF);
    };
    table["lseek"] =
        table["lseek64"] = [](LibraryCall& c) { c.give(seek(c, c.integer(0), c.number(1), c.integer(2))); };
    table["fdopen"] = [](LibraryCall& c) { giveStream(c, descriptorOf(c, c.integer(0)) ? c.integer(0) : -1); };
    table["fileno"] = [](LibraryCall& c) { c.give(streamOf(c, 0).descriptor); };
}

} // namespace

void addFileFunctions(LibraryTable& table) {
    addDescriptorFunctions(table);
    table["fopen"] = table["fopen64"] = [](LibraryCall& c) { giveStream(c, openByMode(c)); };
    table["tmpfile"] = table["tmpfile64"] = [](LibraryCall& c) {
        giveStream(c, addDescriptor(c, {.file = makeFile(c), .reads = true, .writes = true}));
    };
    table["freopen"] = table["freopen64"] = reopen;
    table["fclose"] = closeStream;
    table["fflush"] = flushStreams;
    table["remove"] = table["unlink"] = table["rename"] = removeOrRename;
    table["tmpnam"] = [](LibraryCall& c) {
        const Pointer name = c.pointer(0) ? c.pointer(0) : c.variable("tmpnam", L_tmpnam);
        c.writeString(name, sentence("/tmp/step{0}", c.machine().now()));
        c.give(name);
    };
    table["setvbuf"] = [](LibraryCall& c) { setBuffering(c, c.integer(2), c.word(3)); };
    table["setbuf"] = [](LibraryCall& c) { setBuffering(c, c.pointer(1) ? _IOFBF : _IONBF, BUFSIZ); };
    table["setlinebuf"] = [](LibraryCall& c) { streamOf(c, 0).buffering = FileStream::Buffering::Lines; };
    table["fseek"] = table["fseeko"] =
        table["fseeko64"] = [](LibraryCall& c) { seekStream(c, c.number(1), c.integer(2)); };
    table["ftell"] = table["ftello"] =
        table["ftello64"] = [](LibraryCall& c) { c.give(positionOf(c, streamOf(c, 0))); };
    table["fgetpos"] = [](LibraryCall& c) { c.writeInteger(c.pointer(1), 64, positionOf(c, streamOf(c, 0))); };
    table["fsetpos"] = [](LibraryCall& c) {
        seekStream(c, static_cast<std::int64_t>(c.readInteger(c.pointer(1), 64)), SEEK_SET);
    };
    table["rewind"] = [](LibraryCall& c) {
        seekStream(c, 0, SEEK_SET);
        streamOf(c, 0).hasError = false;
    };
    table["feof"] = [](LibraryCall& c) { c.give(streamOf(c, 0).sawEnd); };
    table["ferror"] = [](LibraryCall& c) { c.give(streamOf(c, 0).hasError); };
    table["clearerr"] = [](LibraryCall& c) { streamOf(c, 0).sawEnd = streamOf(c, 0).hasError = false; };
    table["flockfile"] = table["funlockfile"] = [](LibraryCall& c) { streamOf(c, 0); };
}

} // namespace irloom::step
