using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Text;
using static Carom.Native;

namespace Carom
{
    /// <summary>
    /// One call of the library, with the memory, the objects and the callbacks of its arguments. Each thread reuses one
    /// for each depth of callbacks, so a call makes no garbage.
    /// </summary>
    internal sealed unsafe class Call : IDisposable
    {
        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        [ThreadStatic] private static Call? s_outermost;

        private readonly Arena _arena = new Arena();
        private readonly List<Used> _used = new List<Used>();
        // Those from `_handed` on are spare.
        private readonly List<Callback> _callbacks = new List<Callback>();
        private int _handed;
        private Kept? _kept;
        private Call? _nested;
        private bool _running;
        private bool _mayCallBack;
        private bool _succeeded;

        /// <summary>The object that the call makes or is made on. It gets whatever the library keeps.</summary>
        public NativeObject? Owner { get; private set; }

        public static Call Begin(bool mayCallBack)
        {
            Call call = s_outermost ??= new Call();
            while (call._running) call = call._nested ??= new Call();
            call._running = true;
            call._mayCallBack = mayCallBack;
            return call;
        }

        public T* Allocate<T>(int count) where T : unmanaged => (T*)_arena.Allocate((long)count * sizeof(T));

        public IntPtr Place<T>(in T value) where T : unmanaged
        {
            T* place = Allocate<T>(1);
            *place = value;
            return (IntPtr)place;
        }

        public CaromList List<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            T* first = Allocate<T>(items.Length);
            items.CopyTo(new Span<T>(first, items.Length));
            return new CaromList { items = (IntPtr)first, count = (UIntPtr)items.Length };
        }

        public CaromList List<T, TNative>(ReadOnlySpan<T> items, Func<T, Call, TNative> pack) where TNative : unmanaged
        {
            TNative* first = Allocate<TNative>(items.Length);
            for (int i = 0; i < items.Length; i++) first[i] = pack(items[i], this);
            return new CaromList { items = (IntPtr)first, count = (UIntPtr)items.Length };
        }

        /// <summary>A zero follows the bytes, and is not counted.</summary>
        public CaromList Utf8(string? text, string name)
        {
            int length = StrictUtf8.GetByteCount(NotNull(text, name));
            byte* bytes = Allocate<byte>(length + 1);
            StrictUtf8.GetBytes(text, new Span<byte>(bytes, length));
            bytes[length] = 0;
            return new CaromList { items = (IntPtr)bytes, count = (UIntPtr)length };
        }

        public IntPtr Text(string? text, string name)
        {
            if (NotNull(text, name).Contains('\0')) throw new ArgumentException("The text has a null character.", name);
            return Utf8(text, name).items;
        }

        /// <summary>Comes after the other arguments, since a callback among them could dispose of the object.</summary>
        public IntPtr Use(NativeObject used, bool changes)
        {
            IntPtr address = used.NativeAddress(changes);
            _used.Add(new Used { Object = used, Changes = changes, Held = _mayCallBack });
            if (_mayCallBack) used.EnterCall(changes);
            Owner ??= used;
            return address;
        }

        /// <summary>For an object that must outlive the owner.</summary>
        public IntPtr Keep(NativeObject? kept)
        {
            if (kept == null) return IntPtr.Zero;
            IntPtr address = kept.NativeAddress(changes: false);
            (_kept ??= new Kept()).Add(kept);
            return address;
        }

        /// <summary>For bytes that must stay where they are while the owner lives.</summary>
        public CaromList Pin(Memory<byte> bytes)
        {
            if (bytes.IsEmpty) return default;
            MemoryHandle pin = bytes.Pin();
            (_kept ??= new Kept()).Add(pin);
            return new CaromList { items = (IntPtr)pin.Pointer, count = (UIntPtr)bytes.Length };
        }

        public CaromCallback Hand(Delegate? function, IntPtr entry)
        {
            if (function == null) return default;
            _mayCallBack = true;
            if (_handed == _callbacks.Count) _callbacks.Add(new Callback());
            return _callbacks[_handed++].Begin(function, entry, this);
        }

        public void CheckStatus(int status)
        {
            _succeeded = status == Ok;
            if (_succeeded) return;
            ExceptionDispatchInfo? thrown = null;
            for (int i = 0; i < _handed; i++) _callbacks[i].TakeFailure(ref thrown);
            foreach (Used each in _used) each.Object.TakeCallbackFailure(ref thrown);
            if (status == CallbackFailed) thrown?.Throw();
            throw Failure(status, thrown?.SourceException);
        }

        public T Adopt<T>(T made, IntPtr address) where T : NativeObject
        {
            made.OwnNative(address, subject: _used.Find(each => each.Changes).Object);
            Owner = made;
            return made;
        }

        public void Dispose()
        {
            NativeObject? heir = _succeeded ? Owner : null;
            while (_handed > 0)
            {
                if (!_callbacks[--_handed].End(Owner)) _callbacks.RemoveAt(_handed);
            }
            if (_kept != null)
            {
                if (heir != null) heir.InheritKept(_kept);
                else _kept.Release();
                _kept = null;
            }
            foreach (Used each in _used)
            {
                if (each.Held) each.Object.LeaveCall(each.Changes);
            }
            _used.Clear();
            _arena.Clear();
            Owner = null;
            _running = _succeeded = false;
        }

        private struct Used
        {
            public NativeObject Object;
            public bool Changes;
            public bool Held;
        }
    }
}
