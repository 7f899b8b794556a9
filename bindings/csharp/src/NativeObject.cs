using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Carom
{
    /// <summary>Chooses the constructor that makes no native object.</summary>
    internal enum Blank { It }

    /// <summary>
    /// Owns native memory, which <see cref="Dispose"/> frees at once, and the garbage collector otherwise. One that
    /// another object lends, such as a scene's world, lasts as long as that object.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private static readonly object Bookkeeping = new object();

        private IntPtr _address;
        private bool _disposed;
        private bool _readOnly;
        private bool _lent;
        private bool _lentBriefly;
        // Itself, or the object that it is a part of. Only a root uses the fields below.
        private NativeObject _root;

        // Its own user, the calls that could run callbacks, and the objects that point to it.
        private int _users = 1;
        private int _edits;
        // What it was made on, as a recorder is on a world. Destroying it changes that, and so has to wait its turn.
        private NativeObject? _subject;
        // Those that are waiting for the end of its present or next edit.
        private volatile List<NativeObject>? _orphans;
        private List<NativeObject>? _parts;
        private List<Kept>? _kept;
        private List<(Callback Callback, Delegate Function)>? _callbacks;

        private protected NativeObject() => _root = this;

        ~NativeObject() => Close(finalizing: true);

        /// <summary>Whether it, or the object that lent it, has been disposed of.</summary>
        public bool IsDisposed => _disposed || _root._disposed;

        internal virtual bool OutlivesItsUsers => false;

        /// <summary>Frees it, as soon as no call and no other object is using it. It does nothing to a lent one.</summary>
        public void Dispose()
        {
            GC.SuppressFinalize(this);
            Close(finalizing: false);
        }

        internal IntPtr NativeAddress(bool changes)
        {
            if (IsDisposed || (changes && _readOnly)) throw Unusable();
            return _address;
        }

        internal void OwnNative(IntPtr address, NativeObject? subject)
        {
            _address = address;
            _subject = subject?._root._subject ?? subject?._root;
        }

        internal void BorrowNative(IntPtr address, NativeObject? lender, bool readOnly, bool briefly)
        {
            _address = address;
            _root = lender?._root ?? this;
            _readOnly = readOnly;
            _lent = true;
            _lentBriefly = briefly;
        }

        internal void EndLoan() => _disposed = true;

        internal void RetainNative()
        {
            if (_lentBriefly) throw new InvalidOperationException($"This {GetType().Name} is lent for one call only.");
            Interlocked.Increment(ref _root._users);
        }

        internal void ReleaseNative() => _root.Release(finalizing: false);

        internal void EnterCall(bool changes)
        {
            Interlocked.Increment(ref _root._users);
            if (!changes) return;
            _root._edits++;
            if (_root._subject != null) _root._subject._edits++;
        }

        internal void LeaveCall(bool changes)
        {
            if (changes)
            {
                _root._callbacks?.RemoveAll(each => each.Callback.IsReleased);
                _root.EndEdit();
                _root._subject?.EndEdit();
            }
            ReleaseNative();
        }

        internal void InheritKept(Kept kept) => (_root._kept ??= new List<Kept>()).Add(kept);

        internal void KeepCallback(Callback callback, Delegate function) =>
            (_root._callbacks ??= new List<(Callback, Delegate)>()).Add((callback, function));

        internal void TakeCallbackFailure(ref ExceptionDispatchInfo? first)
        {
            if (_root._callbacks == null) return;
            foreach (var each in _root._callbacks) each.Callback.TakeFailure(ref first);
        }

        private protected abstract void DestroyNative(IntPtr address);

        /// <summary>The same part is always the same object, so that its handles compare equal.</summary>
        private protected T LendPart<T>(IntPtr address, bool readOnly, Func<T> make) where T : NativeObject
        {
            lock (Bookkeeping)
            {
                List<NativeObject> parts = _root._parts ??= new List<NativeObject>();
                foreach (NativeObject each in parts)
                {
                    if (each._address == address && each is T known) return known;
                }
                T part = make();
                part.BorrowNative(address, this, readOnly, briefly: false);
                parts.Add(part);
                return part;
            }
        }

        private InvalidOperationException Unusable() => IsDisposed
            ? new ObjectDisposedException(GetType().Name)
            : new InvalidOperationException($"This {GetType().Name} is lent for reading only: change its Fork().");

        private void Close(bool finalizing)
        {
            lock (Bookkeeping)
            {
                if (_disposed || _lent) return;
                _disposed = true;
            }
            if (_edits == 0) DestroyOrphans();
            Release(finalizing);
        }

        private void Release(bool finalizing)
        {
            if (Interlocked.Decrement(ref _users) > 0) return;
            lock (Bookkeeping)
            {
                // The finalizer has a thread of its own, and the subject may be in use on another.
                if (_subject != null && (_subject._edits > 0 || (finalizing && !_subject._disposed)))
                {
                    (_subject._orphans ??= new List<NativeObject>()).Add(this);
                    return;
                }
            }
            Destroy();
        }

        private void EndEdit()
        {
            if (--_edits == 0) DestroyOrphans();
        }

        private void DestroyOrphans()
        {
            if (_orphans == null) return;
            List<NativeObject>? orphans;
            lock (Bookkeeping) (orphans, _orphans) = (_orphans, null);
            orphans?.ForEach(each => each.Destroy());
        }

        private void Destroy()
        {
            // It has none if its constructor threw.
            if (_address != IntPtr.Zero) DestroyNative(_address);
            _address = IntPtr.Zero;
            _kept?.ForEach(each => each.Release());
            _kept = null;
            _callbacks = null;
        }
    }
}
