using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using static Carom.Native;

namespace Carom
{
    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name, in any assembly.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }

    /// <summary>The context of one delegate that the library has been given.</summary>
    internal sealed unsafe class Callback
    {
        private static readonly Notice HeldRetain = Retain;
        private static readonly Notice HeldRelease = Release;
        private static readonly IntPtr RetainAddress = Marshal.GetFunctionPointerForDelegate(HeldRetain);
        private static readonly IntPtr ReleaseAddress = Marshal.GetFunctionPointerForDelegate(HeldRelease);

        private GCHandle _context;
        // The call that handed it over counts as one.
        private int _users;
        private Delegate? _function;
        // After that call only the object that kept the delegate holds it, so a delegate that refers to its own world
        // does not keep that world alive.
        private WeakReference<Delegate>? _keptFunction;
        private Call? _call;
        private Call? _answer;
        private List<NativeObject>? _lent;
        private ExceptionDispatchInfo? _failure;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Notice(IntPtr context);

        public bool IsReleased => _users == 0;

        public Delegate Function
        {
            get
            {
                if (_function != null) return _function;
                if (_keptFunction!.TryGetTarget(out Delegate? function)) return function;
                throw new ObjectDisposedException("the owner of a callback");
            }
        }

        public static Callback At(IntPtr context) => (Callback)GCHandle.FromIntPtr(context).Target!;

        public CaromCallback Begin(Delegate function, IntPtr entry, Call call)
        {
            _context = GCHandle.Alloc(this);
            _users = 1;
            _function = function;
            _call = call;
            IntPtr context = GCHandle.ToIntPtr(_context);
            return new CaromCallback { call = entry, context = context, retain = RetainAddress, release = ReleaseAddress };
        }

        /// <summary>At the end of the call. Returns whether the library has let go of it, so that it can be reused.</summary>
        public bool End(NativeObject? owner)
        {
            _call = null;
            if (_users > 1 && owner != null)
            {
                owner.KeepCallback(this, _function!);
                // It must last while its owner is being finalized.
                _keptFunction = new WeakReference<Delegate>(_function!, trackResurrection: true);
                _function = null;
                LetGo();
                return false;
            }
            return LetGo();
        }

        /// <summary>Holds what an answer points to, which the library reads after the callback has returned.</summary>
        public Call Answer()
        {
            _answer?.Dispose();
            return _answer ??= new Call();
        }

        /// <summary>It can be used until the library lets go of the callback.</summary>
        public T Lend<T>(T lent, IntPtr address, bool readOnly) where T : NativeObject
        {
            lent.BorrowNative(address, _call?.Owner, readOnly, briefly: true);
            (_lent ??= new List<NativeObject>()).Add(lent);
            return lent;
        }

        /// <summary>An exception must not unwind native frames. It waits here for the call that ran the callback.</summary>
        public int Fail(Exception failure)
        {
            _failure = ExceptionDispatchInfo.Capture(failure);
            fixed (byte* message = Encoding.UTF8.GetBytes(failure.Message + '\0')) return carom_fail((IntPtr)message);
        }

        public void TakeFailure(ref ExceptionDispatchInfo? first)
        {
            ExceptionDispatchInfo? failure = Interlocked.Exchange(ref _failure, null);
            first ??= failure;
        }

        [MonoPInvokeCallback(typeof(Notice))]
        private static void Retain(IntPtr context) => Interlocked.Increment(ref At(context)._users);

        [MonoPInvokeCallback(typeof(Notice))]
        private static void Release(IntPtr context) => At(context).LetGo();

        private bool LetGo()
        {
            if (Interlocked.Decrement(ref _users) > 0) return false;
            _context.Free();
            _function = null;
            _failure = null;
            _answer?.Dispose();
            _lent?.ForEach(each => each.EndLoan());
            _lent?.Clear();
            return true;
        }
    }
}
