#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace irloom::host {

/// Two connected sockets, which no child inherits unless it is told to.
std::optional<std::array<int, 2>> socketPair();
void closeSocket(int socket);
/// Gives it a high number, since a program that is run may close or overwrite the low ones.
int moveOutOfTheWay(int socket);

enum class Waiting : bool { No, Yes };

/// Each gives how many bytes it moved, which is 0 only without waiting; or nothing once the other end is gone.
std::optional<std::size_t> sendSome(int socket, std::string_view bytes, Waiting waiting);
std::optional<std::size_t> receiveSome(int socket, std::span<char> room, Waiting waiting);
/// False if the other end goes first.
bool sendAll(int socket, std::string_view bytes);
/// Waits for so many bytes. Nothing if the other end goes first.
std::optional<std::string> receiveExactly(int socket, std::size_t size);

/// Whether standard input has something, or has ended, within that time.
bool awaitInput(std::chrono::milliseconds time);
/// What standard input has, without any buffering. 0 at its end.
std::size_t readInput(std::span<char> room);

} // namespace irloom::host
