export function Failure({ message }: { message?: string }) {
  return message ? (
    <p class="failure" role="alert">
      {message}
    </p>
  ) : null;
}
