//! Tunes the C allocator for a server that parses the same files again and again.

/// glibc returns a parser's memory to the system after each call, and the next one then spends
/// much of its time faulting those pages back in. This keeps up to 32 MiB instead.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn keep_freed_pages() {
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 8 << 20), (libc::M_TRIM_THRESHOLD, 32 << 20)]
    {
        // SAFETY: It takes two integers, and is called before any other thread exists.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_pages() {}
