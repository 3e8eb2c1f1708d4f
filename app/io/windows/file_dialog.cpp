#include "app/io/file_dialog.hpp"

#include "app/io/windows/win32.hpp"
// These need windows.h before them.
#include <shobjidl.h>
#include <wrl/client.h>

#include "app/io/paths.hpp"

namespace searchlight {
namespace {

using Microsoft::WRL::ComPtr;

// The window that the user has just used, if it is ours. A dialog stays above its owner.
HWND dialog_owner() {
    HWND window = GetForegroundWindow();
    DWORD process = 0;
    GetWindowThreadProcessId(window, &process);
    return process == GetCurrentProcessId() ? window : nullptr;
}

BOOL CALLBACK ask_to_close(HWND window, LPARAM /*unused*/) { return PostMessageW(window, WM_CLOSE, 0, 0), TRUE; }

std::optional<std::filesystem::path> run_dialog(const FileRequest& request) {
    const bool saves = !request.suggested_name.empty();
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(saves ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr, CLSCTX_INPROC_SERVER,
                                IID_PPV_ARGS(dialog.GetAddressOf())))) {
        return std::nullopt;
    }
    dialog->SetOptions(FOS_NOCHANGEDIR | FOS_FORCEFILESYSTEM | FOS_PATHMUSTEXIST |
                       (saves ? FOS_OVERWRITEPROMPT : FOS_FILEMUSTEXIST));
    dialog->SetTitle(widened(request.title).c_str());
    dialog->SetFileName(widened(request.suggested_name).c_str());
    if (ComPtr<IShellItem> folder; SUCCEEDED(SHCreateItemFromParsingName(whole_path(request.folder).c_str(), nullptr,
                                                                         IID_PPV_ARGS(folder.GetAddressOf())))) {
        dialog->SetFolder(folder.Get());
    }
    const HRESULT shown = dialog->Show(dialog_owner());
    if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return "";
    ComPtr<IShellItem> chosen;
    wchar_t* name = nullptr;
    if (FAILED(shown) || FAILED(dialog->GetResult(chosen.GetAddressOf())) ||
        FAILED(chosen->GetDisplayName(SIGDN_FILESYSPATH, &name))) {
        return std::nullopt;
    }
    std::filesystem::path path = name;
    CoTaskMemFree(name);
    return path;
}

} // namespace

std::optional<std::filesystem::path> show_file_dialog(const FileRequest& request, const std::stop_token& stop) {
    if (stop.stop_requested()) return "";
    if (FAILED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE))) return std::nullopt;
    const std::stop_callback closer(stop,
                                    [thread = GetCurrentThreadId()] { EnumThreadWindows(thread, ask_to_close, 0); });
    auto path = run_dialog(request);
    CoUninitialize();
    return path;
}

} // namespace searchlight
