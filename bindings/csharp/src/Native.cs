using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

namespace Carom
{
    /// <summary>The part of carom.h that is not generated, and the reading of its results.</summary>
    internal static unsafe partial class Native
    {
        internal const int Ok = 0;
        internal const int NoMemory = 2;
        internal const int CallbackFailed = 3;

        private const string LibraryName = "carom_c";

        /// <summary>Every list of carom.h, and its <c>CaromBuffer</c>.</summary>
        [StructLayout(LayoutKind.Sequential)]
        internal struct CaromList
        {
            public IntPtr items;
            public UIntPtr count;
        }

        /// <summary>Every callback of carom.h.</summary>
        [StructLayout(LayoutKind.Sequential)]
        internal struct CaromCallback
        {
            public IntPtr call;
            public IntPtr context;
            public IntPtr retain;
            public IntPtr release;
        }

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern IntPtr carom_last_error();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern IntPtr carom_last_error_argument();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern int carom_fail(IntPtr message);

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern int carom_last_list(IntPtr items, UIntPtr capacity);

        internal static void CheckStatus(int status)
        {
            if (status != Ok) throw Failure(status, null);
        }

        [SuppressMessage("Usage", "CA2201", Justification = "Marshal.AllocHGlobal throws the same for native memory.")]
        internal static Exception Failure(int status, Exception? inner)
        {
            if (status == NoMemory) return new OutOfMemoryException();
            return new CaromException(TextAt(carom_last_error()), TextAt(carom_last_error_argument()), inner);
        }

        internal static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        internal static byte ToFlag(bool value) => value ? (byte)1 : (byte)0;

        internal static UIntPtr ToSize(long value) => new UIntPtr(checked((ulong)value));

        internal static string TextAt(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        internal static T[] ListAt<T>(CaromList list) where T : unmanaged =>
            new ReadOnlySpan<T>((void*)list.items, Length(list.count)).ToArray();

        internal static T[] ListAt<TNative, T>(CaromList list, World? world, Func<TNative, World?, T> read)
            where TNative : unmanaged
        {
            var items = Array.Empty<T>();
            Read((TNative*)list.items, Reserve(ref items, list.count), world, read);
            return items;
        }

        /// <summary>Fetches the list that this thread's last call has counted.</summary>
        internal static Span<T> LastList<T>([AllowNull] ref T[] buffer, UIntPtr count) where T : unmanaged
        {
            Span<T> items = Reserve(ref buffer, count);
            fixed (T* first = items) CheckStatus(carom_last_list((IntPtr)first, count));
            return items;
        }

        internal static Span<T> LastList<TNative, T>(
            [AllowNull] ref T[] buffer, UIntPtr count, bool sized, World? world, Func<TNative, World?, T> read)
            where TNative : unmanaged
        {
            Span<T> items = Reserve(ref buffer, count);
            if (items.IsEmpty) return items;
            using var call = Call.Begin(mayCallBack: false);
            TNative* first = call.Allocate<TNative>(items.Length);
            if (sized) *(UIntPtr*)first = (UIntPtr)sizeof(TNative);
            CheckStatus(carom_last_list((IntPtr)first, count));
            Read(first, items, world, read);
            return items;
        }

        private static void Read<TNative, T>(TNative* first, Span<T> items, World? world, Func<TNative, World?, T> read)
            where TNative : unmanaged
        {
            for (int i = 0; i < items.Length; i++) items[i] = read(first[i], world);
        }

        private static int Length(UIntPtr count) => checked((int)count.ToUInt64());

        /// <summary>An empty buffer gets the exact length, so that it can be returned as the whole list.</summary>
        private static Span<T> Reserve<T>([AllowNull] ref T[] buffer, UIntPtr count)
        {
            int length = Length(count);
            buffer ??= Array.Empty<T>();
            if (buffer.Length < length) buffer = new T[Math.Max(length, 2 * buffer.Length)];
            return buffer.AsSpan(0, length);
        }
    }
}
