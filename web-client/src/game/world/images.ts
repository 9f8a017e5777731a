/** Resolves once the image can be drawn. */
export async function loadImage(url: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = url;
  await image.decode().catch((cause: unknown) => {
    throw new Error(`The picture ${new URL(url).pathname} could not be loaded.`, { cause });
  });
  return image;
}
